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
      edges: Movie(mid) -IS-> Genre(gid)
slots:
  movie: MATCH (m:Movie) RETURN m.title
  person: MATCH (p:Person) RETURN p.name
  genre: MATCH (g:Genre) RETURN g.name
questions: questions.yaml
