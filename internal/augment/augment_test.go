package augment

import (
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", "1000")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var markup = regexp.MustCompile(`\[(.*?)\]\((\w+)\)`)

// example reads "to [Oslo](city)".
func example(marked string) (e nlu.Example) {
	e.Text = markup.ReplaceAllString(marked, "$1")
	for _, m := range markup.FindAllStringSubmatchIndex(marked, -1) {
		start := utf8.RuneCountInString(markup.ReplaceAllString(marked[:m[0]], "$1"))
		e.Entities = append(e.Entities, nlu.Entity{Type: marked[m[4]:m[5]], Start: start, End: start + utf8.RuneCountInString(marked[m[2]:m[3]])})
	}
	return e
}

func spanOf(e nlu.Example, i int) string {
	return string([]rune(e.Text)[e.Entities[i].Start:e.Entities[i].End])
}

func newAugmenter(t rapid.TB, settings Settings, language string, data *nlu.Dataset) *Augmenter {
	a, err := New(settings, language, data)
	if err != nil {
		t.Fatal(err)
	}
	var stock Stock
	for i := 0; data != nil && i < len(data.Examples); i++ {
		stock.Examples = append(stock.Examples, &data.Examples[i])
	}
	return a.From(stock)
}

// outcomes returns every text that a kind makes of one example, in many draws.
func outcomes(a *Augmenter, kind, marked string, rate float64) []string {
	seen, random := map[string]bool{}, rand.New(rand.NewPCG(1, 2))
	for range 500 {
		seen[a.Disturb(example(marked), kind, rate, random).Text] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

func TestEachKindMakesExactlyThese(t *testing.T) {
	for _, c := range []struct{ language, kind, text, want string }{
		{"en", Synonym, "How many at [Main](stop)", "How many at Main|What number of at Main"},
		{"en", Synonym, "BUY it", "BUY it|PURCHASE it"},
		{"tr", Synonym, "Ad ver", "Ad ver|İsim ver"},
		{"zh", Synonym, "[取消](x)的话怎么办", "取消的话咋办|取消的话如何处理|取消的话如何应对|取消的话怎么办"},
		{"zh", Homophone, "铁[站](x)不", "帖站不|贴站不|铁站不"},
		{"en", Delete, "go to [Oslo](city) now?", "Oslo now?|Oslo?|go Oslo now?|go Oslo?|go to Oslo now?|go to Oslo?|to Oslo now?|to Oslo?"},
		{"en", Delete, "hello", "hello"},
		{"en", Delete, "don't check-in two 3.5 II not kim@oslo.no", "don't check-in two 3.5 II not kim@oslo.no"},
		{"tr", Delete, "istemiyorum değil DEGIL üç", "istemiyorum değil DEGIL üç"},
		{"zh", Delete, "3到5层吗", "3到5层|3到5层吗"},
		{"en", Swap, "go to [New York](city) now", "go to New York now|to go New York now"},
		{"zh", Swap, "查询[北京](city)的", "查询北京的|询查北京的"},
	} {
		if got := strings.Join(outcomes(newAugmenter(t, Settings{}, c.language, nil), c.kind, c.text, 0.5), "|"); got != c.want {
			t.Errorf("%s of %s:\n got %s\nwant %s", c.kind, c.text, got, c.want)
		}
	}
}

func TestSlipsFollowTheKeyboard(t *testing.T) {
	english := outcomes(newAugmenter(t, Settings{}, "en", nil), Homophone, "note", 1)
	turkish := outcomes(newAugmenter(t, Settings{}, "tr", nil), Homophone, "Işığı", 1)
	for _, slip := range []string{"mote", "nite", "noge", "ntoe", "nte", "notte"} {
		if !slices.Contains(english, slip) {
			t.Errorf("no %s among %v", slip, english)
		}
	}
	for _, slip := range []string{"Isigi", "Ilığı", "Işıüı", "Uşığı"} {
		if !slices.Contains(turkish, slip) {
			t.Errorf("no %s among %v", slip, turkish)
		}
	}
	for _, wrong := range []string{"not", "note", "vote"} {
		if slices.Contains(english, wrong) {
			t.Errorf("note became %s", wrong)
		}
	}
}

func TestRateIsPerEligibleCharacter(t *testing.T) {
	long := nlu.Example{Text: strings.Repeat("地铁北京，", 2500)}
	for i := range 2500 {
		long.Entities = append(long.Entities, nlu.Entity{Type: "city", Start: 5*i + 2, End: 5*i + 4})
	}
	left := newAugmenter(t, Settings{}, "zh", nil).Disturb(long, Delete, 0.1, rand.New(rand.NewPCG(1, 2)))
	if deleted := (len(long.Text) - len(left.Text)) / len("地"); deleted < 440 || deleted > 560 {
		t.Errorf("%d of 5000 were deleted", deleted)
	}
}

func TestMentionsKeepRolesAndBringTheirValues(t *testing.T) {
	trip, other := example("[Rome](city) to [Oslo](city)"), example("[NYC](city)")
	trip.Entities[0].Role, trip.Entities[0].Group, trip.Entities[0].Value = "from", "1", "Roma"
	other.Entities[0].Value = "New York"
	data := &nlu.Dataset{Examples: []nlu.Example{trip, other}, Lookups: []nlu.Lookup{{Name: "city", Values: []string{"São Paulo"}}, {Name: "team", Values: []string{"Crew"}}}}
	got := map[string]nlu.Entity{}
	for _, c := range newAugmenter(t, Settings{Copies: 50, Rate: 0.5, Kinds: Mention}, "en", data).Copies(trip, Random(0, &trip)) {
		got[c.Text] = c.Entities[0]
	}
	rome := trip.Entities[0]
	nyc := nlu.Entity{Type: "city", End: 3, Value: "New York", Role: "from", Group: "1"}
	paulo := nlu.Entity{Type: "city", End: 9, Role: "from", Group: "1"}
	want := map[string]nlu.Entity{"Rome to NYC": rome, "Rome to São Paulo": rome, "NYC to Oslo": nyc, "NYC to São Paulo": nyc, "São Paulo to Oslo": paulo, "São Paulo to NYC": paulo}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTurkishMentionsFitTheirSuffix(t *testing.T) {
	data := &nlu.Dataset{Lookups: []nlu.Lookup{{Name: "city", Values: []string{"İstanbul", "Trabzon", "İzmir", "Sinop", "Bolu"}}}}
	got := outcomes(newAugmenter(t, Settings{}, "tr", data), Mention, "[İstanbul](city)'da", 0.5)
	if want := []string{"Trabzon'da", "İstanbul'da"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestCopiesShareAFamilyAndRepeatNothing(t *testing.T) {
	original := nlu.Example{Text: "lights on now", Metadata: map[string]any{"owner": "kim"}}
	data := &nlu.Dataset{Examples: []nlu.Example{original, {Text: "Lights now"}}}
	a := newAugmenter(t, Settings{Copies: 20, Rate: 0.001, Kinds: "Deletion"}, "en", data)
	var texts []string
	for _, c := range a.Copies(original, Random(0, &original)) {
		texts = append(texts, c.Text)
		want := map[string]any{"owner": "kim", KindKey: Delete, nlu.FamilyKey: WithFamily(original).Metadata[nlu.FamilyKey]}
		if c.Family() == "" || !maps.Equal(c.Metadata, want) {
			t.Errorf("metadata %v", c.Metadata)
		}
	}
	if slices.Sort(texts); !slices.Equal(texts, []string{"lights on", "on now"}) || len(original.Metadata) != 1 {
		t.Errorf("copies %q of %v", texts, original)
	}
	original.Metadata[nlu.FamilyKey] = "template"
	if family := a.Copies(original, Random(0, &original))[0].Family(); family != "template" {
		t.Errorf("family %q", family)
	}
}

// Spans here may overlap, cut words and hold spaces, as in users' data.
func TestLabelsStayRight(t *testing.T) {
	parts := strings.Split("what is| | | |  |\n|show me|price|not|7|42|'da|İzmir|şehir|怎么|地铁|查询|不|，|?|-|😀|👩‍🚒|e\u0301|\u200d|ＡＢ", "|")
	augmenters := map[[2]any]*Augmenter{}
	for _, language := range []string{"en", "zh", "tr"} {
		for _, names := range []bool{false, true} {
			data := &nlu.Dataset{Lookups: []nlu.Lookup{{Name: "t", Values: []string{"Ümraniye", "西 站"}}}}
			augmenters[[2]any{language, names}] = newAugmenter(t, Settings{Copies: 6, Rate: 0.6, Names: names}, language, data)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		original := nlu.Example{Intent: "i", Text: strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 14).Draw(t, "text"), "")}
		length := utf8.RuneCountInString(original.Text)
		for range rapid.IntRange(0, 3).Draw(t, "entities") {
			start := rapid.IntRange(0, length-1).Draw(t, "start")
			original.Entities = append(original.Entities, nlu.Entity{Type: "t", Start: start, End: rapid.IntRange(start+1, length).Draw(t, "end"), Role: "r", Group: "g"})
		}
		names, seed := rapid.Bool().Draw(t, "names"), rapid.Uint64().Draw(t, "seed")
		a := augmenters[[2]any{rapid.SampledFrom([]string{"en", "zh", "tr"}).Draw(t, "language"), names}]
		copies := a.Copies(original, Random(seed, &original))
		if !reflect.DeepEqual(copies, a.Copies(original, Random(seed, &original))) {
			t.Fatal("one seed gave two results")
		}
		numbers := regexp.MustCompile(`\d+`)
		for _, c := range copies {
			if c.Text == original.Text || c.Intent != "i" || len(c.Entities) != len(original.Entities) || !spansFit(&c) {
				t.Fatalf("%+v became %+v", original, c)
			}
			replaced := c.Metadata[KindKey] == Mention
			if !replaced && (!slices.Equal(numbers.FindAllString(c.Text, -1), numbers.FindAllString(original.Text, -1)) || strings.Count(c.Text, "不") != strings.Count(original.Text, "不")) {
				t.Fatalf("%q became %q", original.Text, c.Text)
			}
			for i, e := range c.Entities {
				was, is := spanOf(original, i), spanOf(c, i)
				right := is == was && e.Value == nil || names && e.Value == was || replaced && e.Value == nil && (is == "Ümraniye" || is == "西 站")
				if !right || e.Role != "r" || e.Group != "g" {
					t.Fatalf("%q in %q became %q in %+v", was, original.Text, is, c)
				}
			}
		}
	})
}

func TestValidate(t *testing.T) {
	for want, settings := range map[string]Settings{
		"copies cannot be 101": {Copies: 101, Rate: 0.1},
		"rate cannot be 10":    {Copies: 1, Rate: 10},
		"rate cannot be 0":     {Copies: 1},
		`no kind "shuffle"`:    {Kinds: "swap, shuffle"},
	} {
		if err := settings.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
