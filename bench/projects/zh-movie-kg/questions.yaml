- intent: rating
  templates:
    - "{movie}的评分是多少？"
    - "{movie}得了几分"
    - 观众给{movie}打多少分？
    - 查一下电影《{movie}》的分数
    - "{movie}口碑怎么样"
  query: |
    MATCH (m:Movie {title: $movie}) RETURN m.rating AS rating
  answer: 《{movie}》的评分是{rating}。

- intent: release
  templates:
    - "{movie}是什么时候上映的？"
    - "{movie}哪一年的片子"
    - 电影《{movie}》的上映日期
    - "{movie}几月几号首映？"
    - 查一下{movie}的公映时间
  query: |
    MATCH (m:Movie {title: $movie}) RETURN m.releasedate AS date
  answer: 《{movie}》于{date}上映。

- intent: plot
  templates:
    - "{movie}讲了什么故事？"
    - 介绍一下电影《{movie}》
    - "{movie}的剧情简介"
    - "{movie}主要内容是啥"
    - 说说{movie}的情节
  query: |
    MATCH (m:Movie {title: $movie}) RETURN m.introduction AS plot

- intent: genres
  templates:
    - "{movie}是什么类型的电影？"
    - "{movie}属于哪种题材"
    - 电影《{movie}》的风格
    - "{movie}算哪一类片子？"
  query: |
    MATCH (:Movie {title: $movie})-[:IS]->(g:Genre) RETURN DISTINCT g.name AS genre ORDER BY genre

- intent: cast
  templates:
    - "{movie}是谁演的？"
    - "{movie}有哪些演员"
    - 电影《{movie}》的主演名单
    - 谁出演了{movie}？
    - "{movie}里都有哪些明星"
  query: |
    MATCH (:Movie {title: $movie})<-[:ACTED_IN]-(p:Person) RETURN DISTINCT p.name AS actor ORDER BY actor

- intent: biography
  templates:
    - "{person}是谁？"
    - 介绍一下演员{person}
    - "{person}的个人简介"
    - 说说{person}的生平经历
  query: |
    MATCH (p:Person {name: $person}) RETURN p.biography AS biography

- intent: birth
  templates:
    - "{person}的生日是哪天？"
    - "{person}什么时候出生的"
    - 演员{person}的出生日期
    - "{person}是哪年生的？"
  query: |
    MATCH (p:Person {name: $person}) RETURN p.birth AS date
  answer: "{person}生于{date}。"

- intent: films
  templates:
    - "{person}演过哪些电影？"
    - "{person}的作品有什么"
    - 列出{person}参演的影片
    - 有哪些片子是{person}演的？
    - 想看{person}的电影
  query: |
    MATCH (:Person {name: $person})-[:ACTED_IN]->(m:Movie) RETURN DISTINCT m.title AS film ORDER BY film

- intent: film_count
  templates:
    - "{person}演过多少部电影？"
    - "{person}一共拍了几部片子"
    - "{person}的作品数量"
    - 统计{person}参演影片的总数
  query: |
    MATCH (:Person {name: $person})-[:ACTED_IN]->(m:Movie) RETURN count(m) AS films
  answer: "{person}演过{films}部电影。"

- intent: films_of_genre
  templates:
    - "{person}演过哪些{genre}片？"
    - "{person}的{genre}电影有什么"
    - 列出{person}参演的{genre}类影片
    - 有哪些{genre}片是{person}演的？
  query: |
    MATCH (:Person {name: $person})-[:ACTED_IN]->(m:Movie)-[:IS]->(:Genre {name: $genre})
    RETURN DISTINCT m.title AS film ORDER BY film

- intent: genres_of_person
  templates:
    - "{person}演过哪些类型的电影？"
    - "{person}都拍什么题材"
    - "{person}的作品有哪几种风格"
    - "{person}常演哪一类片子？"
  query: |
    MATCH (:Person {name: $person})-[:ACTED_IN]->(m:Movie)-[:IS]->(g:Genre)
    RETURN DISTINCT g.name AS genre ORDER BY genre

- intent: films_above
  templates:
    - "{person}有哪些评分高于{min:number}的电影？"
    - "{person}{min:number}分以上的作品"
    - 列出{person}超过{min:number}分的影片
    - "{person}演的片子哪些分数大于{min:number}"
  query: |
    MATCH (:Person {name: $person})-[:ACTED_IN]->(m:Movie) WHERE m.rating > $min
    RETURN m.title AS film, m.rating AS rating ORDER BY rating DESC, film

- intent: films_below
  templates:
    - "{person}有哪些评分低于{max:number}的电影？"
    - "{person}{max:number}分以下的作品"
    - 列出{person}不到{max:number}分的影片
    - "{person}演的片子哪些分数小于{max:number}"
  query: |
    MATCH (:Person {name: $person})-[:ACTED_IN]->(m:Movie) WHERE m.rating < $max
    RETURN m.title AS film, m.rating AS rating ORDER BY rating, film

- intent: films_together
  templates:
    - "{first:person}和{second:person}合作过哪些电影？"
    - "{first:person}跟{second:person}一起演过什么"
    - "{first:person}与{second:person}共同出演的影片"
    - 哪部片子里既有{first:person}又有{second:person}？
  query: |
    MATCH (:Person {name: $first})-[:ACTED_IN]->(m:Movie)<-[:ACTED_IN]-(:Person {name: $second})
    RETURN DISTINCT m.title AS film ORDER BY film
