- intent: teams_in_city
  templates: |
    {城市}有哪些部门？
    {城市}办公室都有什么团队
    列出{城市}的部门
    哪些部门在{城市}办公
    谁在{城市}上班
  query: |
    MATCH (t:Team)-[:WORKS_IN]->(:Office {name: $城市})
    RETURN t.name AS team ORDER BY team
  answer: "{城市}的部门：{team}"

- intent: cities_of_team
  templates: |
    {部门}在哪些城市？
    {部门}在哪里办公
    哪些办公室有{部门}
    哪个城市设有{部门}
    {部门}分布在什么地方
  query: |
    MATCH (:Team {name: $部门})-[:WORKS_IN]->(o:Office)
    RETURN o.name AS city ORDER BY city
  answer: "{部门}在{city}办公。"

- intent: floor
  templates: |
    {城市}的{部门}在几楼？
    {部门}在{城市}办公室的哪一层
    {城市}{部门}的楼层
    去{城市}找{部门}要上几楼
    {部门}在{城市}是第几层
  query: |
    MATCH (:Team {name: $部门})-[w:WORKS_IN]->(:Office {name: $城市})
    RETURN w.floor AS floor
  answer: "{城市}的{部门}在{floor}楼。"

- intent: address
  templates: |
    {城市}办公室的地址是什么？
    {城市}办公室在哪条路
    怎么去{城市}的办公室
    寄到{城市}的快递写什么地址
    {城市}地址
  query: |
    MATCH (o:Office {name: $城市})
    RETURN o.address AS address

- intent: large_teams
  templates: |
    哪些部门超过{min:number}人？
    人数多于{min:number}的部门
    {min:number}人以上的团队有哪些
    员工数大于{min:number}的部门在哪里
  query: |
    MATCH (t:Team)-[w:WORKS_IN]->(o:Office) WHERE w.people > $min
    RETURN t.name AS team, o.name AS city, w.people AS people ORDER BY people DESC
