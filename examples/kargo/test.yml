# Modeli ölçmek için örnekler. Bunları eğitim verisine katmayın.
version: "3.1"
nlu:
- intent: selamlama
  examples: |
    - merhaba, iyi günler
    - selam, günaydın

- intent: kargo_takibi
  examples: |
    - [KG918273](takip_no) nerede
    - kargom ne zaman teslim edilir
    - paketim yola çıktı mı

- intent: fiyat_sorma
  examples: |
    - [Kayseri]{"entity": "şehir", "role": "from"}'den [Iğdır]{"entity": "şehir", "role": "to"}'a koli kaç lira
    - [Çanakkale]{"entity": "şehir", "role": "to"}'ye kargo ücreti ne kadar
    - on kiloluk kolinin fiyatı nedir

- intent: şube_bulma
  examples: |
    - [IĞDIR](şehir)'DA ŞUBE VAR MI
    - [Diyarbakır](şehir) şubesi nerede
    - şubeniz kaçta kapanıyor

- intent: adres_değiştirme
  examples: |
    - adresimi güncellemek istiyorum
    - paketi yeni adrese yönlendirin

- intent: hasar_bildirme
  examples: |
    - kolim ezilmiş geldi
    - [KG640012](takip_no) hasarlı, ürün kırılmış

# Konu dışı cümleler; model bunları reddetmeli.
- intent: nlu_fallback
  examples: |
    - bana bir fıkra anlat
    - mercimek çorbası tarifi
    - maçı kim kazandı
