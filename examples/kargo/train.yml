# Bir kargo şirketinin destek hattı, Rasa'nın YAML biçiminde. Her niyete, farklı sözlerle
# en az on örnek yazın. Varlıkları [metin](tür) diye işaretleyin; ekler dışarıda kalır.
version: "3.1"
nlu:
- intent: selamlama
  examples: |
    - merhaba
    - selam
    - günaydın
    - iyi günler
    - iyi akşamlar
    - merhaba, orada mısınız
    - selamlar
    - merhabalar
    - selam, nasılsınız
    - kolay gelsin

- intent: kargo_takibi
  examples: |
    - kargom nerede
    - [KG482910](takip_no) numaralı gönderi nerede
    - paketim ne zaman gelir
    - [İzmir]{"entity": "şehir", "role": "from"}'den gelen kargom yola çıktı mı
    - takip numaram [KG100245](takip_no)
    - gönderimin durumunu öğrenmek istiyorum
    - siparişim hâlâ gelmedi
    - kargom dağıtıma çıktı mı
    - [KG775301](takip_no) teslim edildi mi
    - [Ankara]{"entity": "şehir", "role": "to"}'ya yolladığım paket ulaştı mı
    - kargomu takip etmek istiyorum
    - paketim şu an nerede

# Rol (role), aynı türden iki varlığı birbirinden ayırır.
- intent: fiyat_sorma
  examples: |
    - [İstanbul]{"entity": "şehir", "role": "from"}'dan [Ankara]{"entity": "şehir", "role": "to"}'ya kargo kaç lira
    - [Bursa]{"entity": "şehir", "role": "to"}'ya koli göndermek ne kadar tutar
    - [Antalya]{"entity": "şehir", "role": "from"}'dan [İzmir]{"entity": "şehir", "role": "to"}'e gönderi ücreti nedir
    - beş kiloluk paket kaç para
    - [Trabzon]{"entity": "şehir", "role": "from"}'dan [Konya]{"entity": "şehir", "role": "to"}'ya zarf fiyatı
    - kargo ücretleri ne kadar
    - [Antep]{"entity": "şehir", "role": "to"}'e gönderim fiyatı nedir
    - [Eskişehir]{"entity": "şehir", "role": "from"}'den [Adana]{"entity": "şehir", "role": "to"}'ya koli ne kadar
    - hızlı teslimatın ücreti kaç lira
    - [Urfa]{"entity": "şehir", "role": "from"}'dan [İstanbul]{"entity": "şehir", "role": "to"}'a paket yollamak kaça olur
    - [Samsun]{"entity": "şehir", "role": "from"}'dan kargo göndersem ne öderim
    - fiyat listesini öğrenebilir miyim

- intent: şube_bulma
  examples: |
    - [Ankara](şehir)'da şubeniz var mı
    - en yakın şube nerede
    - [İzmir](şehir) şubesinin adresi nedir
    - [Bursa](şehir)'daki şube kaçta kapanıyor
    - şubeler cumartesi açık mı
    - [Konya](şehir)'da hangi şubeye gidebilirim
    - şubenin telefon numarası nedir
    - [İstanbul](şehir)'da pazar günü açık şube var mı
    - şube çalışma saatleri
    - [Adana](şehir) şubesi kaçta açılıyor

- intent: adres_değiştirme
  examples: |
    - teslimat adresimi değiştirmek istiyorum
    - adresi yanlış yazmışım
    - [KG306718](takip_no) için adresi güncelleyin
    - paketi iş yerime yönlendirir misiniz
    - taşındım, yeni adresime gelsin
    - kargoyu başka adrese yönlendirmek istiyorum
    - adres değişikliği yapabilir miyim
    - evde olmayacağım, başka adrese bırakın
    - alıcı adresini düzeltmem gerekiyor
    - gönderiyi [Antalya]{"entity": "şehir", "role": "to"}'ya yönlendirin

- intent: hasar_bildirme
  examples: |
    - paketim hasarlı geldi
    - kutu ezilmiş, içindekiler kırılmış
    - ürün kırık çıktı
    - [KG559024](takip_no) numaralı koli yırtılmış
    - hasar kaydı açmak istiyorum
    - kargom ıslanmış ve zarar görmüş
    - hasarlı gönderi için tazminat alabilir miyim
    - koli açılmış, ürün eksik
    - bardaklar kargoda kırılmış
    - hasar tutanağı nasıl tutulur

# Listedeki bir değer, hiçbir örnekte geçmese de bulunur.
- lookup: şehir
  examples: |
    - Adana
    - Ankara
    - Antalya
    - Bursa
    - Çanakkale
    - Diyarbakır
    - Eskişehir
    - Gaziantep
    - Iğdır
    - İstanbul
    - İzmir
    - Kayseri
    - Konya
    - Samsun
    - Şanlıurfa
    - Trabzon

- regex: takip_no
  examples: |
    - \bKG\d{6}\b

# Böyle yazılan bir varlığın değeri, eş anlamlının adı olur.
- synonym: Gaziantep
  examples: |
    - Antep

- synonym: Şanlıurfa
  examples: |
    - Urfa
