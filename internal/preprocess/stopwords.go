package preprocess

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// builtIn leaves out what tells requests apart: negations, question words, and pairs such as on and off or before and after.
var builtIn = map[string]string{
	"en": `a about again also although am among an and any are as at be because been being both but by can could did do does
		doing during each either even ever for from further had has have having he her here hers herself him himself his
		however i if into is it its itself just may me might mine must my myself of once onto or other our ours ourselves own
		please quite rather really shall she should since so some such than that the their theirs them themselves then there
		therefore these they this those though through thus to too upon us very via was we were whether while will with
		within would you your yours yourself yourselves`,
	"tr": `acaba ama ancak artık aslında ayrıca bana bazı belki ben bence bende benden beni benim beri bile bir biraz birçok biri
		birkaç biz bizde bizden bize bizi bizim böyle böylece bu buna bunda bundan bunlar bunları bunların bunu bunun burada
		çok çünkü da daha dahi de defa diğer diye dolayı dolayısıyla eden ederek edilen eğer en fakat gene gibi göre halde hatta
		hem hep hepsi her herhangi için ile ilgili ise işte kadar kendi kendine kendini kendisi kez ki lütfen mi mu mü misin
		musun müsün misiniz musunuz müsünüz miyim muyum o olan olarak olduğu olduğunu olmak olup ona ondan onlar onlara onları
		onların onu onun orada oysa öyle pek sana sen sende senden seni senin siz sizde sizden size sizi sizin şey şeyler şöyle
		şu şuna şunu tarafından tüm üzere ve veya ya yani yine zaten zira`,
	"zh": `的 了 吗 呢 吧 啊 呀 嘛 啦 我 你 您 他 她 它 我们 你们 他们 她们 它们 这个 那个 这些 那些 这样 那样 一下 一些 请问
		以及 或者 而且 并且 但是 然而 因为 所以 因此 如果 虽然 于是 然后 就是 对于 关于`,
}

func (s Settings) stopWords(lesson *nlu.Lesson) ([]string, error) {
	switch {
	case !s.removesStopWords():
		return nil, nil
	case !strings.EqualFold(s.StopWords, "auto"):
		words, err := readStopWords(s.StopWords)
		if err != nil {
			return nil, fmt.Errorf("preprocess.stop_words takes none, auto or a file: %w", err)
		}
		return words, nil
	case builtIn[lesson.Language] == "":
		warnOfLanguage(lesson, "preprocess.stop_words has no list", ", or else name a file")
	}
	return strings.Fields(builtIn[lesson.Language]), nil
}

// readStopWords takes words parted by lines, spaces, commas or semicolons. A comment starts with # or, as in Snowball's lists, with |.
func readStopWords(path string) (words []string, err error) {
	decoded, err := textfile.OpenText(path, textfile.UTF8)
	if err != nil {
		return nil, err
	}
	defer decoded.Close()
	lines := textfile.NewLines(decoded, path)
	for lines.Next() {
		line, _, _ := strings.Cut(lines.Text(), "#")
		line, _, _ = strings.Cut(line, "|")
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"“”[]，；、`, r) }) {
			if word = strings.Trim(word, "'‘’"); word != "" {
				words = append(words, word)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, fmt.Errorf("%s has no words; write one on each line", path)
	}
	return slices.Compact(slices.Sorted(slices.Values(words))), nil
}

// stopList holds the key of each word, which may be several tokens as in "don't" or 因为, as true, and those of its beginnings as false.
type stopList map[uint64]bool

func newStopList(words []string) stopList {
	list := stopList{}
	var doc text.Doc
	for _, word := range words {
		doc.Reset(word)
		var key uint64
		for i, token := range doc.Tokens {
			key = text.Chain(key, token.Hash)
			list[key] = list[key] || i == len(doc.Tokens)-1
		}
	}
	return list
}

// drop marks the stop words. It cuts nothing that is Joined, so "can" stays in "can't".
func (l stopList) drop(dropped []bool, doc *text.Doc) {
	for from := 0; from < len(doc.Tokens) && len(l) > 0; from++ {
		var key uint64
		for last := from; last < len(doc.Tokens) && !doc.Tokens[from].Joined; last++ {
			key = text.Chain(key, doc.Tokens[last].Hash)
			whole, begun := l[key]
			if !begun {
				break
			}
			if whole && (last+1 == len(doc.Tokens) || !doc.Tokens[last+1].Joined) {
				for i := from; i <= last; i++ {
					dropped[i] = true
				}
			}
		}
	}
}
