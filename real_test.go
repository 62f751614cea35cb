package niyet_test

import (
	"flag"
	"testing"

	"github.com/niyet-nlu/niyet"
)

var models = flag.Bool("models", false, "train on the default encoders, which needs the network")

func TestRealEncoderThatIsWreckedIsAnError(t *testing.T) {
	if !*models {
		t.Skip("needs -models")
	}
	_, err := niyet.Train(t.Context(), read(t, travelData), niyet.TrainOptions{Recipe: "accurate", Set: []string{"neural.training.rate=0.05", "neural.training.epochs=8"}})
	wantError(t, err, "diverged", "lower neural.training.rate")
}

// No text here shares a telling word with its intent's examples.
func TestRealEncodersKnowWhatWordsMean(t *testing.T) {
	if !*models {
		t.Skip("needs -models")
	}
	for language, test := range map[string]struct{ lines, pairs []string }{
		"en": {
			[]string{"intent: weather | will it rain today | is it going to snow | how is the weather", "intent: food | i want a pizza | order me a burger | bring me some dinner"},
			[]string{"any storms expected?", "weather", "craving spaghetti", "food", "reset my password", niyet.FallbackIntent},
		},
		"zh": {
			[]string{"intent: weather | 今天会下雨吗 | 明天下雪吗 | 天气怎么样", "intent: food | 我想吃披萨 | 给我点一个汉堡 | 送一份晚饭来"},
			[]string{"有没有暴风", "weather", "订碗面条", "food", "重置密码", niyet.FallbackIntent},
		},
		"tr": {
			[]string{"intent: weather | bugün yağmur yağacak mı | yarın kar var mı | hava nasıl", "intent: food | pizza istiyorum | bana bir hamburger söyle | akşam yemeği getir"},
			[]string{"fırtına bekleniyor", "weather", "makarna siparişi", "food", "şifremi sıfırla", niyet.FallbackIntent},
		},
	} {
		t.Run(language, func(t *testing.T) {
			model := trainWith(t, items(t, test.lines...), niyet.TrainOptions{Recipe: "accurate", Language: language})
			for i := 0; i < len(test.pairs); i += 2 {
				text, want := test.pairs[i], test.pairs[i+1]
				if p := parse(t, model, text); p.Intent.Name != want && p.BestGuess().Name != want {
					t.Errorf("%q: got %v, want %s", text, p.Ranking, want)
				}
			}
		})
	}
}
