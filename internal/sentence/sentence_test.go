package sentence

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

// In each case a bar marks the end of a sentence.
var cases = []string{
	"",
	"The train stopped.| It was late!| Why?| Nobody knew",
	"the train stopped.| it was late.",
	"Dr. J. A. Okafor of Acme Ltd. met Mrs. Lind at 3.30 p.m. on Jan. 5.| They left at 4 p.m.| The line was shut.",
	"It stood at platform 3.| Staff came at 14:30.| See example.org/a.html; it has more.",
	`"Stop!" he said.| She said "Go."| Then (at last.)| It moved... slowly.`,
	"Yangın 3. katta çıktı.| Doç. Dr. Ayşe Er 2. Dünya Savaşı'nı anlattı.| Gül Mah. 5. Sokak kapalı.",
	"Tren 14.30'da durdu.| II. Mahmut geldi.| 3. kat boş.",
	"Kral VI. Henry (d. 6 Aralık 1421) geldi.| It ended with World War II.| The line reopened.",
	"列车停了。|他说：“快走！”|于是走了；|速度3.5米，见报告.pdf。|“好。”",
	"列车停了!|他走了;|没有人受伤.|完",
	"Incident report|\r\nDate: 3 March|\r\n\r\nSteps:|\n1. Stop the train|\n2. Call control|\n- wait|\nb) leave",
	"The driver of the morning service to the coast reported smoke near\nAlder Junction and\nstopped.|\nAll left.",
	"处置经过|\n一、停车|\n（二）疏散|\n1.检查",
	"\uFEFF  One.|\u3000Two \xff.|\n",
}

func TestSplit(t *testing.T) {
	for _, marked := range cases {
		text := strings.ReplaceAll(marked, "|", "")
		var got, want []string
		for part := range strings.SplitSeq(marked, "|") {
			if part = strings.TrimFunc(part, blank); part != "" {
				want = append(want, part)
			}
		}
		for _, s := range Split(text) {
			got = append(got, text[s.ByteStart:s.ByteEnd])
		}
		if !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func blank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func FuzzSpansCoverTheText(f *testing.F) {
	for _, text := range cases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		runes, at := []rune(text), 0
		for _, s := range Split(text) {
			if strings.TrimFunc(text[at:s.ByteStart], blank) != "" {
				t.Errorf("%q is in no sentence", text[at:s.ByteStart])
			}
			if !slices.Equal(runes[s.Start:s.End], []rune(text[s.ByteStart:s.ByteEnd])) {
				t.Errorf("the code points and the bytes of %+v differ", s)
			}
			at = s.ByteEnd
		}
		if strings.TrimFunc(text[at:], blank) != "" {
			t.Errorf("%q is in no sentence", text[at:])
		}
	})
}
