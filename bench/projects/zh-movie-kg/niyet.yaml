language: zh
graph:
  files:
    - path: movie.csv
      escape: backslash
      nodes:
        Movie: [mid, title, introduction, "rating:float", releasedate]
    - path: person.csv
      escape: backslash
      nodes:
        Person: [pid, name, birth, death, biography, birthplace]
    - path: genre.csv
      nodes:
        Genre: [gid, gname as name]
    - path: person_to_movie.csv
      edges: Person(pid) -ACTED_IN-> Movie(mid)
    - path: movie_to_genre.csv
      dangling: skip
      edges: Movie(mid) -IS-> Genre(gid)
slots:
  电影: MATCH (m:Movie) RETURN m.title
  演员: MATCH (p:Person) RETURN p.name
  类型: MATCH (g:Genre) RETURN g.name
questions: questions.yaml
