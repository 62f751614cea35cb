package knowledge

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

func sample() *Builder {
	b := new(Builder)
	add := func(kind, id, label, description string, prominence float64, aliases ...string) {
		b.Add(Entity{ID: id, Label: label, Description: description, Types: []string{kind}, Prominence: prominence, Aliases: aliases})
	}
	b.Add(Entity{ID: "messi", Label: "Lionel Messi", Description: "Argentine footballer", Types: []string{"Q5"}, Prominence: 200,
		Aliases: []string{"Leo Messi", "利昂内尔·梅西"},
		Claims:  []Claim{{"P106", "Q937857", false}, {"height", "1.70 m", true}, {"P54", "Q404", false}, {"P937", "paris", false}}})
	b.Name("P106", "occupation", "")
	b.Name("Q937857", "footballer", "person who plays football")
	add("Q5", "jordan", "Michael Jordan", "basketball player", 120)
	add("Q5", "professor", "Michael Jordan", "researcher in machine learning and statistics", 20)
	add("Q5", "smith", "Jordan Smith", "singer", 10)
	add("Q5", "painter", "Ann Lee", "painter of landscapes", 10)
	add("Q5", "swimmer", "Ann Lee", "Olympic swimmer", 10)
	add("Q5", "washington", "George Washington", "first president of the United States", 250)
	add("Q5", "luther", "Martin Luther", "German theologian", 180)
	add("Q5", "simon", "Paul Simon", "songwriter", 60)
	add("Q5", "said", "Edward Said", "critic", 60)
	add("Q5", "young", "Will Young", "pop singer", 30)
	add("Q5", "venus", "Venus Williams", "tennis player", 90)
	add("Q5", "serena", "Serena Williams", "tennis player", 100)
	add("Q5", "rowling", "J. K. Rowling", "novelist", 140)
	add("Q5", "oneal", "Shaquille O'Neal", "basketball player", 70)
	add("Q5", "downey", "Robert Downey, Jr.", "actor", 90)
	add("Q5", "sukur", "Hakan Şükür", "Türk futbolcu", 50)
	add("Q5", "turan", "Arda Turan (futbolcu)", "Türk futbolcu", 50)
	add("Q5", "pele", "Pelé", "Brazilian footballer", 170)
	add("Q5", "apostle", "Paul", "apostle", 150)
	add("Q5", "yao", "姚明", "中国篮球运动员", 60)
	add("Q5", "liming", "李明", "演员", 5)
	add("City", "paris", "Paris", "capital of France", 300)
	add("City", "reading", "Reading", "town in Berkshire", 80)
	add("City", "liverpool", "Liverpool", "city in England", 150)
	add("City", "york", "York", "city in England", 100)
	add("City", "ankara", "Ankara", "başkent", 200)
	add("Country", "kingdom", "Jordan", "country in Asia", 250)
	add("Club", "lfc", "Liverpool F.C.", "football club", 130)
	add("Agency", "who", "WHO", "health agency", 150)
	add("Drug", "aspirin", "aspirin", "medication", 100)
	return b
}

func docOf(s string) *text.Doc {
	doc := new(text.Doc)
	doc.Reset(s)
	return doc
}

func summary(t *testing.T, s string, links []nlu.Linked) string {
	var parts []string
	for _, link := range links {
		if string([]rune(s)[link.Start:link.End]) != link.Text || link.Confidence < 0.6 || link.Confidence > 1 {
			t.Errorf("%q gave %+v", s, link)
		}
		parts = append(parts, link.Text+"="+link.ID)
	}
	return strings.Join(parts, ", ")
}

var linkCases = [][2]string{
	{"", ""},
	{"Nothing is named here.", ""},
	{"Lionel Messi scored.", "Lionel Messi=messi"},
	{"Yesterday President George Washington's horse fell.", "George Washington=washington"},
	{"I saw Leo Messi Monday.", "Leo Messi=messi"},
	{"By J.K. Rowling, or J K Rowling.", "J.K. Rowling=rowling, J K Rowling=rowling"},
	{"Shaquille O’Neal's shoes fit O'Neal.", "Shaquille O’Neal=oneal, O'Neal=oneal"},
	{"Robert Downey Jr. acts.", "Robert Downey Jr=downey"},
	{"Lionel Messi Signs New Deal Today", "Lionel Messi=messi"},
	{"LIONEL MESSI", "LIONEL MESSI=messi"},

	// Namesakes
	{"Michael Jordan retired.", "Michael Jordan=jordan"},
	{"Michael Jordan teaches statistics and machine learning.", "Michael Jordan=professor"},
	{"Ann Lee arrived.", ""},
	{"Ann Lee swims at the Olympics.", "Ann Lee=swimmer"},
	{"Ann Lee paints landscapes.", "Ann Lee=painter"},
	{"She lives in Liverpool.", "Liverpool=liverpool"},
	{"The coach says Liverpool will win the cup.", "Liverpool=lfc"},

	// Typed text
	{"who is lionel messi", "lionel messi=messi"},
	{"Is lionel messi still at PSG or did messi leave", "lionel messi=messi, messi=messi"},
	{"will young people vote", ""},
	{"Edward said no", ""},
	{"i like reading", ""},
	{"flights in paris", "paris=paris"},
	{"can i take aspirin", "aspirin=aspirin"},

	// Longer names
	{"Michael Jordan Smith called.", ""},
	{"michael jordan smith called", ""},
	{"She went to George Washington University.", ""},
	{"george washington university fees", ""},
	{"Martin Luther King spoke.", ""},
	{"who was martin luther king", ""},
	{"Ann Lee-Barker paints landscapes.", ""},
	{"We flew to New York.", ""},
	{"The Duke of York spoke.", ""},
	{"Paul Simone sang.", ""},
	{"write to paris@example.org", ""},

	// One word
	{"Reading is fun.", ""},
	{"I met Paul there.", ""},
	{"They cheered Pele.", "Pele=pele"},
	{"Who told the WHO?", "WHO=who"},

	// Surnames
	{"Jordan wins\n\nMichael Jordan won, and Mr Jordan smiled.", "Jordan=jordan, Michael Jordan=jordan, Jordan=jordan"},
	{"Serena Williams beat Venus Williams. Williams cried.", "Serena Williams=serena, Venus Williams=venus"},
	{"Lionel Messi and his father Jorge Messi came. Messi spoke.", "Lionel Messi=messi"},
	{"Then Messi left.", ""},

	// Turkish
	{"Hakan Şükür'ün golü, Şükür’e yetti.", "Hakan Şükür=sukur, Şükür=sukur"},
	{"HAKAN ŞÜKÜR'ÜN GOLÜ", "HAKAN ŞÜKÜR=sukur"},
	{"hakan sukur kimdir", "hakan sukur=sukur"},
	{"lionel messinin golleri", "lionel messinin=messi"},
	{"Arda Turanı çok sevdi.", "Arda Turanı=turan"},
	{"Arda Turan Ankara'da.", "Arda Turan=turan, Ankara=ankara"},

	// Chinese
	{"姚明退役了", "姚明=yao"},
	{"利昂内爾·梅西进球了，梅西很高兴", "利昂内爾·梅西=messi, 梅西=messi"},
	{"李明博访华", ""},
	{"姚明基金成立", ""},
}

func TestLink(t *testing.T) {
	s := sample().Store()
	var all sync.WaitGroup
	for _, c := range linkCases {
		all.Go(func() {
			if got := summary(t, c[0], s.Link(nil, docOf(c[0]))); got != c[1] {
				t.Errorf("%q gave %q, want %q", c[0], got, c[1])
			}
		})
	}
	all.Wait()
}

func TestLinkMentions(t *testing.T) {
	s := sample().Store()
	for _, c := range []struct {
		text     string
		mentions []Mention
		want     string
	}{
		{"Liverpool spent more", []Mention{{0, 1, "ORG"}}, "Liverpool=lfc"},
		{"Liverpool spent more", []Mention{{0, 1, "LOC"}}, "Liverpool=liverpool"},
		{"Liverpool spent more", []Mention{{0, 1, "club"}}, "Liverpool=lfc"},
		{"Paris said no", []Mention{{0, 1, "PER"}}, ""},
		{"Paul said no", []Mention{{0, 1, "PER"}}, ""},
		{"Lionel Messi scored", nil, ""},
		{"Başkan Hakan Şükür'ün sözü", []Mention{{0, 4, "person"}}, "Hakan Şükür=sukur"},
		{"ankaradan geldi", []Mention{{0, 1, "LOC"}}, "ankaradan=ankara"},
		{"Michael Jordan Smith", []Mention{{0, 3, "PER"}}, ""},
		{"Michael Jordan saw Jordan, said Jordan", []Mention{{6, 7, "PER"}, {3, 4, "LOC"}, {0, 2, "PER"}}, "Michael Jordan=jordan, Jordan=kingdom, Jordan=jordan"},
		{"Lionel Messi", []Mention{{-1, 1, ""}, {0, 9, ""}, {1, 1, ""}, {0, 2, ""}, {1, 2, ""}}, "Lionel Messi=messi"},
	} {
		if got := summary(t, c.text, s.LinkMentions(nil, docOf(c.text), c.mentions)); got != c.want {
			t.Errorf("%q with %v gave %q, want %q", c.text, c.mentions, got, c.want)
		}
	}
}

func TestFactsInOrder(t *testing.T) {
	want := []nlu.Fact{
		{Property: "description", Value: "Argentine footballer"},
		{Property: "occupation", Value: "footballer", ID: "Q937857", Description: "person who plays football"},
		{Property: "height", Value: "1.70 m"},
		{Property: "P937", Value: "Paris", ID: "paris", Description: "capital of France"},
	}
	if got := sample().Store().Link(nil, docOf("Lionel Messi"))[0].Facts; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestCandidates(t *testing.T) {
	doc := docOf("The Labour Leader Tony Blair met Louis van Gaal and J. K. Rowling on Monday. Then Shaquille O'Neal's son, Ankara'da, and President Obama.")
	var got []string
	for _, m := range Candidates(doc) {
		got = append(got, doc.Slice(m.From, m.To))
	}
	want := []string{"The Labour Leader Tony Blair", "Labour Leader Tony Blair", "Tony Blair", "Louis van Gaal", "J. K. Rowling", "K. Rowling",
		"Then Shaquille O'Neal", "Shaquille O'Neal", "Ankara", "Obama"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCrowdOfNamesakes(t *testing.T) {
	b := sample()
	for i := range 5000 {
		b.Add(Entity{ID: fmt.Sprint(i), Label: "John Doe", Types: []string{"Q5"}, Prominence: 1})
	}
	doc := docOf(strings.Repeat("John Doe met Lionel Messi. ", 2000))
	if links := b.Store().Link(nil, doc); len(links) != 2000 || links[0].ID != "messi" {
		t.Errorf("got %d links, want Messi's 2000", len(links))
	}
	b.Add(Entity{ID: "7", Label: "John Doe", Types: []string{"Q5"}, Prominence: 2000})
	if links := b.Store().Link(nil, doc); len(links) != 4000 || links[0].ID != "7" {
		t.Errorf("got %d links, want the famous John Doe's too", len(links))
	}
}

// FuzzLink checks that links are in order, apart, and where they say they are.
func FuzzLink(f *testing.F) {
	for _, c := range linkCases {
		f.Add(c[0])
	}
	s := sample().Store()
	f.Fuzz(func(t *testing.T, written string) {
		doc := docOf(written)
		for _, links := range [][]nlu.Linked{s.Link(nil, doc), s.LinkMentions(nil, doc, Candidates(doc))} {
			end := 0
			for _, link := range links {
				if link.Start < end || string([]rune(written)[link.Start:link.End]) != string([]rune(link.Text)) {
					t.Fatalf("%q gave %+v", written, links)
				}
				end = link.End
			}
		}
	})
}

func BenchmarkLink(b *testing.B) {
	s, doc := sample().Store(), docOf("how many goals did Lionel Messi score in Paris last year")
	var links []nlu.Linked
	b.ReportAllocs()
	for b.Loop() {
		links = s.Link(links[:0], doc)
	}
}
