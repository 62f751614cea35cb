package preprocess

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

var everything = Settings{Clean: true, Fold: true, StopWords: "auto", Stem: true}

func rewriterOf(s Settings, language string) *rewriter {
	words, _ := s.stopWords(&nlu.Lesson{Language: language})
	return newRewriter(s, saved{language, words})
}

func inputOf(s string) *nlu.Input {
	in := &nlu.Input{}
	in.Reset(s)
	return in
}

func TestRewriting(t *testing.T) {
	clean, fold, stop, stem := Settings{Clean: true}, Settings{Fold: true}, Settings{StopWords: "auto"}, Settings{Stem: true}
	for _, test := range []struct {
		Settings
		language, text, want string
	}{
		{clean, "en", `<p class="x">Fish &amp; chips</p><script>var a = 1;</script><!-- note -->`, "Fish chips"},
		{clean, "en", "See HTTPS://a.example/b?c=d, www.example.org or mail ada.l@example.org.", "See or mail"},
		{clean, "en", "If a < b, pay $3.50 for B12 🙂!", "If a b pay $ for B12 🙂"},
		{clean, "tr", "1919'da Samsun'a çıktı.", "Samsun'a çıktı"},
		{clean, "zh", "请看http://a.example/b的第3页。", "请看 的第 页"},
		{clean, "en", " 42?! ", " 42?! "},
		{fold, "tr", "IŞIK İzmir I\u0307zmir", "ışık izmir izmir"},
		{fold, "en", "IS It\nİzmir?", "is it\nizmir?"},
		{stop, "en", "I can't find the card, it's not here", "can't find card, not"},
		{stop, "en", "Why do you never turn it off", "Why never turn off"},
		{stop, "en", "It is", "It is"},
		{stop, "tr", "Bu kart BENİM değil ve para yok", "kart değil para yok"},
		{stop, "zh", "因为我们没有票", "没有票"},
		{stem, "en", "Ada's Running flights don't suit O'Brien", "ada run flight don't suit o'Brien"},
		{stem, "tr", "KİTAPLARIMIZDAN uçuşları İzmir'den", "kitap uçuş izmir"},
		{everything, "en", "The <b>cats</b> were chasing 3 mice.", "cat chase mice"},
	} {
		if got := rewriterOf(test.Settings, test.language).compose(&work{}, inputOf(test.text)); got != test.want {
			t.Errorf("%+v of %q: got %q, want %q", test.Settings, test.text, got, test.want)
		}
	}
}

func TestSpansFollowTheirWords(t *testing.T) {
	in, to := inputOf("The order 66 of the Who reached Will Smith"), &nlu.Input{}
	in.Matches, in.Masks = []nlu.Span{{From: 2, To: 3, Label: 7}}, []nlu.Span{{From: 4, To: 6}}
	in.Links = []nlu.Linked{{ID: "Q40096", Start: 32, End: 42}}
	rewriterOf(everything, "en").rewrite(&work{}, in, to)
	got := []string{to.Text, to.Slice(to.Matches[0].From, to.Matches[0].To), to.Slice(to.Masks[0].From, to.Masks[0].To), to.Text[to.Links[0].Start:to.Links[0].End]}
	if want := []string{"order 66 the who reach will smith", "66", "the who", "will smith"}; !slices.Equal(got, want) || in.Links[0].Start != 32 {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryTokenHasAnOrigin(t *testing.T) {
	r := rewriterOf(everything, "tr")
	pieces := rapid.SampledFrom([]string{" ", "'", "<", ">", "&", "@", ".", "n", "t", "İ", "\u0307", "ve", "www", "://", "3", "北", "\u200d", "ﬃ", "evler"})
	rapid.Check(t, func(t *rapid.T) {
		in, to, w := inputOf(strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")), &nlu.Input{}, &work{}
		if r.rewrite(w, in, to); (len(to.Tokens) == 0) != (len(in.Tokens) == 0) || len(w.origins) != len(to.Tokens) || !slices.IsSorted(w.origins) {
			t.Fatalf("%q became %q, from the tokens %v", in.Text, to.Text, w.origins)
		}
	})
}

// spy is a network that records what it reads, and weighs each word by its length.
type spy struct {
	nlu.Heavy
	read *[]string
}

func (s spy) Fit(_ context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	var in nlu.Input
	lesson.Read(0, &in)
	*s.read = append(*s.read, fmt.Sprint(lesson.Classes, in.Text, lesson.Types))
	lesson.Items[0].HeldOut[0] = 1
	return s, nil
}
func (s spy) Load(*bundle.Reader, int, int) nlu.Learner { return s }
func (spy) Save(*bundle.Writer)                         {}
func (s spy) Prepare(inputs []*nlu.Input) {
	for _, in := range inputs {
		*s.read, in.Memo = append(*s.read, in.Text), true
	}
}
func (s spy) Weigh(in *nlu.Input, _ int, weights []float32) {
	if in.Memo == nil {
		s.Prepare([]*nlu.Input{in})
	}
	for i := range weights {
		weights[i] = float32(len(in.Folded(i)))
	}
}
func (spy) Keywords(*nlu.Input) []nlu.Span { return []nlu.Span{{From: 1, To: 2}} }

func TestSavedLearnerNeedsNoFile(t *testing.T) {
	list, model := filepath.Join(t.TempDir(), "stop.txt"), filepath.Join(t.TempDir(), "model")
	check(t, os.WriteFile(list, []byte("\ufeff# mine\r\nPlease | polite\r\n\r\n\"the\", don't\r\n"), 0o666))
	var read []string
	method := Method{Settings{StopWords: list, Stem: true}, spy{read: &read}}
	lesson := &nlu.Lesson{
		Language: "en", Classes: []string{"booking"}, Types: 1, Items: []nlu.Item{{HeldOut: []float32{0}}},
		Read: func(_ int, in *nlu.Input) { in.Reset("don't book mine") },
	}
	learner, err := method.Fit(t.Context(), lesson)
	check(t, err)
	check(t, bundle.Write(model, 0, learner.Save))
	check(t, os.Remove(list))
	check(t, bundle.Read(model, new(int), func(r *bundle.Reader) { learner = method.Load(r, 1, 0) }))

	in, weights := inputOf("please cancel the flights"), make([]float32, 4)
	learner.(nlu.Heavy).Prepare([]*nlu.Input{in})
	learner.Weigh(in, 0, weights)
	got := fmt.Sprintf("%q %v %v %v", read, lesson.Items[0].HeldOut, weights, learner.(nlu.Heavy).Keywords(in))
	if want := `["[book]book mine0" "cancel flight"] [1] [0 6 0 6] [{3 4 0 0}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, err = method.Fit(t.Context(), lesson); err == nil || !strings.Contains(err.Error(), "none, auto or a file") {
		t.Errorf("got %v for a missing list", err)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
