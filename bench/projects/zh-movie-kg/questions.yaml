- intent: rating
  templates:
    - "{电影}的评分是多少？"
    - "{电影}得了几分"
    - 观众给{电影}打多少分？
    - 查一下电影《{电影}》的分数
    - "{电影}口碑怎么样"
  query: |
    MATCH (m:Movie {title: $电影}) RETURN round(m.rating, 1) AS rating
  answer: 《{电影}》的评分是{rating}。

- intent: release
  templates:
    - "{电影}是什么时候上映的？"
    - "{电影}哪一年的片子"
    - 电影《{电影}》的上映日期
    - "{电影}几月几号首映？"
    - 查一下{电影}的公映时间
  query: |
    MATCH (m:Movie {title: $电影}) RETURN m.releasedate AS date
  answer: 《{电影}》于{date}上映。

- intent: plot
  templates:
    - "{电影}讲了什么故事？"
    - 介绍一下电影《{电影}》
    - "{电影}的剧情简介"
    - "{电影}主要内容是啥"
    - 说说{电影}的情节
  query: |
    MATCH (m:Movie {title: $电影}) RETURN m.introduction AS plot

- intent: genres
  templates:
    - "{电影}是什么类型的电影？"
    - "{电影}属于哪种题材"
    - 电影《{电影}》的风格
    - "{电影}算哪一类片子？"
  query: |
    MATCH (:Movie {title: $电影})-[:IS]->(g:Genre) RETURN DISTINCT g.name AS genre ORDER BY genre

- intent: cast
  templates:
    - "{电影}是谁演的？"
    - "{电影}有哪些演员"
    - 电影《{电影}》的主演名单
    - 谁出演了{电影}？
    - "{电影}里都有哪些明星"
  query: |
    MATCH (:Movie {title: $电影})<-[:ACTED_IN]-(p:Person) RETURN DISTINCT p.name AS actor ORDER BY actor

- intent: biography
  templates:
    - "{演员}是谁？"
    - 介绍一下演员{演员}
    - "{演员}的个人简介"
    - 说说{演员}的生平经历
  query: |
    MATCH (p:Person {name: $演员}) RETURN p.biography AS biography

- intent: birth
  templates:
    - "{演员}的生日是哪天？"
    - "{演员}什么时候出生的"
    - 演员{演员}的出生日期
    - "{演员}是哪年生的？"
  query: |
    MATCH (p:Person {name: $演员}) RETURN p.birth AS date
  answer: "{演员}生于{date}。"

- intent: films
  templates:
    - "{演员}演过哪些电影？"
    - "{演员}的作品有什么"
    - 列出{演员}参演的影片
    - 有哪些片子是{演员}演的？
    - 想看{演员}的电影
  query: |
    MATCH (:Person {name: $演员})-[:ACTED_IN]->(m:Movie) RETURN DISTINCT m.title AS film ORDER BY film

- intent: film_count
  templates:
    - "{演员}演过多少部电影？"
    - "{演员}一共拍了几部片子"
    - "{演员}的作品数量"
    - 统计{演员}参演影片的总数
  query: |
    MATCH (:Person {name: $演员})-[:ACTED_IN]->(m:Movie) RETURN count(m) AS films
  answer: "{演员}演过{films}部电影。"

- intent: films_of_genre
  templates:
    - "{演员}演过哪些{类型}片？"
    - "{演员}的{类型}电影有什么"
    - 列出{演员}参演的{类型}类影片
    - 有哪些{类型}片是{演员}演的？
  query: |
    MATCH (:Person {name: $演员})-[:ACTED_IN]->(m:Movie)-[:IS]->(:Genre {name: $类型})
    RETURN DISTINCT m.title AS film ORDER BY film

- intent: genres_of_person
  templates:
    - "{演员}演过哪些类型的电影？"
    - "{演员}都拍什么题材"
    - "{演员}的作品有哪几种风格"
    - "{演员}常演哪一类片子？"
  query: |
    MATCH (:Person {name: $演员})-[:ACTED_IN]->(m:Movie)-[:IS]->(g:Genre)
    RETURN DISTINCT g.name AS genre ORDER BY genre

- intent: films_above
  templates:
    - "{演员}有哪些评分高于{min:number}的电影？"
    - "{演员}{min:number}分以上的作品"
    - 列出{演员}超过{min:number}分的影片
    - "{演员}演的片子哪些分数大于{min:number}"
  query: |
    MATCH (:Person {name: $演员})-[:ACTED_IN]->(m:Movie) WHERE m.rating > $min
    RETURN m.title AS film, round(m.rating, 1) AS rating ORDER BY rating DESC, film

- intent: films_below
  templates:
    - "{演员}有哪些评分低于{max:number}的电影？"
    - "{演员}{max:number}分以下的作品"
    - 列出{演员}不到{max:number}分的影片
    - "{演员}演的片子哪些分数小于{max:number}"
  query: |
    MATCH (:Person {name: $演员})-[:ACTED_IN]->(m:Movie) WHERE m.rating < $max
    RETURN m.title AS film, round(m.rating, 1) AS rating ORDER BY rating, film

- intent: films_together
  templates:
    - "{first:演员}和{second:演员}合作过哪些电影？"
    - "{first:演员}跟{second:演员}一起演过什么"
    - "{first:演员}与{second:演员}共同出演的影片"
    - 哪部片子里既有{first:演员}又有{second:演员}？
  query: |
    MATCH (:Person {name: $first})-[:ACTED_IN]->(m:Movie)<-[:ACTED_IN]-(:Person {name: $second})
    RETURN DISTINCT m.title AS film ORDER BY film
