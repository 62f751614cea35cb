package text

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"Don't pay 3.5€ for KT4X9!":  "don 't pay 3 . 5 € for kt4x9 !",
		"İSTANBUL’DA IŞIK 'ok'":      "istanbul 'da işik ' ok '",
		"坐１０號線去ＣＢＤ，好嗎":               "坐 10 号 线 去 cbd , 好 吗",
		"cafe\u0301 soft\u00adware":  "café software",
		"a\u200bb\ufeff":             "a b",
		"hi👍🏽🇹🇷👩‍👩‍👧❤️x":             "hi 👍🏽 🇹🇷 👩👩👧 ❤ x",
		"Acme™ ﬁne 10km":             "acme tm fine 10 km",
		"\u1112\u1161\u11ab ｶﾞ ΟΔΟΣ": "한 ガ οδοσ",
	} {
		var d Doc
		d.Reset(text)
		var got []string
		for i := range d.Tokens {
			got = append(got, string(d.Folded(i)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOffsetsIndexTheTextAsGiven(t *testing.T) {
	tricky := rapid.SampledFrom([]rune("aZ9.'’ İı\u0307\u0301\u200d\ufe0f\u00ad\r\n漢ﬁ½ｶﾞ👩🏽🇹\u0600"))
	rapid.Check(t, func(t *rapid.T) {
		runes := rapid.SliceOf(rapid.OneOf(tricky, rapid.Rune())).Draw(t, "text")
		var d Doc
		d.Reset(string(runes))
		end := int32(0)
		for i, token := range d.Tokens {
			if token.Start < end || string(runes[token.Start:token.End]) != d.Slice(i, i+1) || len(d.Folded(i)) == 0 {
				t.Fatalf("token %d of %+v", i, d.Tokens)
			}
			end = token.End
		}
	})
}
