- intent: <i>sign</i>
  templates: |
    What does the sign of {shop} say?
    Read me the sign at {shop}
    What is written on the sign of {shop}?
    {shop} sign
  query: |
    MATCH (s:Shop {name: $shop}) WHERE s.sign <> '<hr>'
    RETURN s.sign AS `<em>sign</em>`, s.serial AS serial

- intent: shops
  templates: |
    List all shops
    Which shops are there?
    Show every store
    Name the stores
  query: |
    MATCH (s:Shop) RETURN s.name AS shop, s.sign AS sign ORDER BY s.serial
