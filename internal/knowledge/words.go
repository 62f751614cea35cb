package knowledge

import (
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/text"
)

// trait is a set of things known of a word.
type trait uint32

// A store finds the first four in its own names and descriptions. The lists below give common and the rest.
const (
	common       trait = 1 << iota // it is written in lower case somewhere
	givenName                      // it starts a person's name
	familyName                     // it ends one
	sharedFamily                   // it ends several
	title                          // it comes before a name, and is no part of it
	calendar                       // it has a capital, and is no name
	namesake                       // after a name, it makes the name of something else
	locative                       // a place comes after it, or it is a suffix that places take
	particle                       // it is in lower case inside a name
	legalForm                      // an organisation is mostly named without it
	sport                          // it shows a report in which places stand for their teams
	turkish                        // it shows that a text is in Turkish
	function                       // it is a word like "the"
)

var wordLists = map[trait]string{
	title: `mr ms miss dr sir dame lord prof professor president minister chancellor secretary senator governor mayor judge
		chairman chief executive director leader coach manager captain general gen sen rep pope premier actor actress singer star
		sayın bay bayan başkan başkanı cumhurbaşkanı başbakan başbakanı bakan bakanı lideri direktör direktörü vali valisi doç`,
	calendar: `monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
		september october november december christmas easter pazartesi salı çarşamba perşembe cuma cumartesi pazar
		ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık`,
	namesake: `university college school academy institute foundation museum library hospital airport station stadium arena
		center centre hall theatre theater park square street avenue road boulevard bridge award awards prize trophy cup
		memorial hotel company group band king jr junior
		üniversitesi lisesi okulu vakfı müzesi hastanesi havalimanı stadı stadyumu merkezi parkı meydanı caddesi sokağı
		bulvarı mahallesi köprüsü ödülü ödülleri kupası`,
	locative:  `in near across throughout outside 'da 'de 'ta 'te 'daki 'deki 'taki 'teki 'nda 'nde 在`,
	particle:  `van von der den de da di del della dos du la le bin ibn al el ter`,
	legalForm: `fc afc cf sk jk inc ltd plc llc corp corporation gmbh ag aş`,
	sport: `match coach squad striker midfielder defender goalkeeper league cup scored championship champions rugby football
		cricket tournament fixture referee kick victory defeat injury team
		maç maçı maçta maçında gol golü lig ligi takım takımı futbol kupası hakem transfer sezon`,
	turkish: `ve bir bu için ile çok daha olan olarak mi mu ne kim kimdir nedir hangi kaç nasıl var yok`,
	common: `after again all also although another back bad before best big black blue book both call can city come could day
		does down each early even every find first free from future game get give go good great green help here high home
		hope how however just last left let life like little live long look love made make man many meanwhile more most
		much music must name never new news next nice no none not now off old once one only open other out over people
		play police put real red right rock said same say second see send set show since still such take tell than thanks
		then three time today tomorrow top two under until up very want war well what when where which while white who
		why work world year yes yesterday yet young north south east west
		ancak artık aslında ayrıca bazı bugün bunun burada böyle büyük çünkü devlet dün dünya eğer fakat gece genel gün
		güzel hem her hiç iki ilk işte iyi kara önce öte para sadece son sonra şimdi tüm üç yani yarın yeni yine zaman`,
}

// Chinese has no capitals to show where a name ends. These characters go on a person's name of two,
// and these words make the name of something else.
const (
	givenNameCharacters = "博伟华军强辉杰涛鹏斌峰磊刚勇毅俊宇浩凯亮波宁龙飞林森平志忠义德祥瑞福荣昌鸿洋泽轩阳芳娜敏静丽艳娟霞秀英玲萍红梅兰琴慧莉婷雪琳晶颖倩珍凤云燕"
	namesakeWords       = "大学 中学 小学 学院 医院 机场 公园 广场 大道 大街 大桥 公司 集团 基金 纪念 故居"
)

var listedTraits = sync.OnceValue(func() *table {
	traits := map[uint64]trait{}
	for t, list := range wordLists {
		for word := range strings.FieldsSeq(list) {
			traits[bareKey([]rune(text.Fold(word)))] |= t
		}
	}
	for _, r := range givenNameCharacters {
		traits[text.Hash([]rune{r})] |= givenName
	}
	for word := range strings.FieldsSeq(namesakeWords) {
		traits[text.Key(word)] |= namesake
	}
	return new(tableOfTraits(traits))
})

func tableOfTraits(traits map[uint64]trait) table {
	pairs := make([]pair, 0, len(traits))
	for key, t := range traits {
		pairs = append(pairs, pairOf(key, uint32(t)))
	}
	return newTable(pairs)
}

func listed(key uint64) trait { return trait(listedTraits().first(key)) }

func (s *Store) traitsOf(key uint64) trait { return listed(key) | trait(s.words.first(key)) }

func (t trait) has(some trait) bool { return t&some != 0 }
