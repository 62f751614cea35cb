- intent: teams_in_city
  templates: |
    {şehir} ofisinde hangi ekipler var?
    {şehir} ofisinde kimler çalışıyor?
    {şehir} ekiplerini listele
    {şehir} şubesindeki bölümler neler?
    Hangi ekipler {şehir} ofisinde?
  query: |
    MATCH (t:Team)-[:WORKS_IN]->(:Office {name: $şehir})
    RETURN t.name AS team ORDER BY team
  answer: "{şehir} ekipleri: {team}"

- intent: cities_of_team
  templates: |
    {ekip} ekibi hangi şehirlerde?
    {ekip} nerede çalışıyor?
    Hangi ofislerde {ekip} var?
    {ekip} ekibini nerede bulurum?
    {ekip} hangi illerde bulunuyor?
  query: |
    MATCH (:Team {name: $ekip})-[:WORKS_IN]->(o:Office)
    RETURN o.name AS city ORDER BY city
  answer: "{ekip} ekibinin ofisleri: {city}"

- intent: floor
  templates: |
    {şehir} ofisinde {ekip} kaçıncı katta?
    {ekip} ekibi {şehir} binasının hangi katında?
    {şehir} {ekip} kaçıncı kat?
    {ekip} için {şehir} ofisinde hangi kata çıkayım?
    {şehir} şubesinde {ekip} hangi katta?
  query: |
    MATCH (:Team {name: $ekip})-[w:WORKS_IN]->(:Office {name: $şehir})
    RETURN w.floor AS floor
  answer: "{ekip}, {şehir} ofisinde {floor}. katta."

- intent: address
  templates: |
    {şehir} ofisinin adresi nedir?
    {şehir} ofisi hangi sokakta?
    {şehir} ofisine nasıl giderim?
    {şehir} için kargoyu hangi adrese göndereyim?
    {şehir} adresi
  query: |
    MATCH (o:Office {name: $şehir})
    RETURN o.address AS address

- intent: large_teams
  templates: |
    Hangi ekiplerde {min:number} kişiden fazla çalışan var?
    {min:number} kişiden büyük ekipler
    Mevcudu {min:number} üzerinde olan ekipleri göster
    {min:number} kişiden kalabalık ekipler hangileri?
  query: |
    MATCH (t:Team)-[w:WORKS_IN]->(o:Office) WHERE w.people > $min
    RETURN t.name AS team, o.name AS city, w.people AS people ORDER BY people DESC
