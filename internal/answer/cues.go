package answer

import (
	"slices"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/text"
)

// cues is a set of small words that turn a question into another. A classifier
// that has seen only "under 200" takes "over 200" for the same, so a question
// is declined if its cues contradict those of its intent's examples.
type cues uint32

const (
	negation cues = 1 << iota
	more
	less
	from
	to
	seconds
	minutes
	hours
	days
	weeks
	months
	years
	conjunction
	vague // makes the number beside it no exact quantity
	neutral
)

const (
	comparisons = more | less
	directions  = from | to
	timeUnits   = seconds | minutes | hours | days | weeks | months | years
)

// longestCue is in tokens.
const longestCue = 3

var cueWords = sync.OnceValue(func() map[uint64]cues {
	table := map[uint64]cues{}
	for cue, words := range map[cues]string{
		negation: "not|never|except|excluding|without|outside|other than|apart from|cannot|don't|doesn't|didn't|isn't|aren't|wasn't|weren't|can't|won't|hasn't|haven't|shouldn't|dont|doesnt|" +
			"不|没|未|除了|以外|之外|değil|hariç|dışında|dışındaki|olmayan|olmadan",
		more: "more|over|above|greater|higher|longer|larger|bigger|exceed|exceeds|exceeded|exceeding|at least|" +
			"高于|大于|多于|超过|以上|至少|fazla|üzeri|üzerinde|üstünde|yüksek|büyük|uzun|pahalı|en az",
		less: "less|fewer|under|below|lower|shorter|smaller|cheaper|at most|up to|" +
			"低于|小于|少于|不到|不足|不超过|以下|以内|至多|az|altı|altında|düşük|küçük|kısa|ucuz|en fazla",
		from:    "from|out of|leave|leaves|leaving|departing|从|由|自|离开",
		to:      "to|into|towards|arrive in|arrive at|arriving in|arriving at|到|去|往|至|到达|抵达",
		seconds: "second|seconds|sec|秒|saniye", minutes: "minute|minutes|min|mins|分钟|dakika|dakikadan|dk",
		hours: "hour|hours|h|hr|hrs|小时|个小时|钟头|saat|saatten", days: "day|days|天|gün|günden",
		weeks: "week|weeks|周|星期|hafta|haftadan", months: "month|months|个月|ay|aydan", years: "year|years|年|yıl|yıldan",
		conjunction: "and|or|&|和|与|或|或者|及|跟|、|ve|veya",
		vague:       "half|half a|and a half|quarter|couple|couple of|few|several|dozen|半|几|yarım|birkaç|çeyrek",
		neutral:     "or not|没有|不同|不错|不久|不少|不仅|要不|不知道|不舒服|不小心|不好意思",
	} {
		for word := range strings.SplitSeq(words, "|") {
			table[text.Key(word)] = cue
		}
	}
	// 没有 negates, unless it asks, as in 有没有.
	table[text.Key("没有")], table[text.Key("有没有")] = negation, neutral
	return table
})

// cueAt returns the longest cue that starts at token i, and its end.
func cueAt(doc *text.Doc, i int) (cue cues, end int) {
	for end = min(i+longestCue, len(doc.Tokens)); end > i; end-- {
		if cue = cueWords()[doc.SpanKey(i, end)]; cue != 0 {
			// 会不会 asks, as does a closing 不 or 没.
			if cue == negation && doc.Tokens[i].Kind == text.Ideograph && (end == len(doc.Tokens) || doc.Tokens[end].Kind == text.Symbol || i > 0 && doc.Tokens[i-1].Hash == doc.Tokens[end].Hash) {
				cue = neutral
			}
			return cue, end
		}
	}
	if i < len(doc.Tokens) && doc.Tokens[i].Kind == text.Word && slices.ContainsFunc(turkishNegations, func(ending string) bool { return endsIn(doc.Folded(i), ending) }) {
		return negation, i + 1
	}
	return 0, i + 1
}

var turkishNegations = []string{"mayan", "meyen", "mayanlar", "meyenler", "miyor", "muyor", "müyor", "madi", "medi"}

func endsIn(word []rune, ending string) bool {
	last := len(word) - 1
	return len(word) > len(ending) && byte(word[last]) == ending[len(ending)-1] && strings.HasSuffix(string(word), ending)
}

// cueBefore returns the longest cue that ends at token end.
func cueBefore(doc *text.Doc, end int) cues {
	for i := max(0, end-longestCue); i < end; i++ {
		if cue := cueWords()[doc.SpanKey(i, end)]; cue != 0 {
			return cue
		}
	}
	return 0
}

// direction tells whether a name is where something comes from or goes to: by
// the word before it, or by a Turkish case ending. fused means that the ending has no apostrophe.
func direction(doc *text.Doc, first, end int, fused bool) cues {
	var ending []rune
	if end < len(doc.Tokens) && doc.Tokens[end].Kind == text.Suffix {
		ending = doc.Folded(end)
	} else if fused {
		ending = doc.Folded(end - 1)
	}
	if n := len(ending); n > 1 {
		isVowel, isStop := func(r rune) bool { return r == 'a' || r == 'e' }, func(r rune) bool { return r == 'd' || r == 't' }
		switch {
		case n > 3 && ending[n-1] == 'n' && isVowel(ending[n-2]) && isStop(ending[n-3]):
			return from
		case isVowel(ending[n-1]) && !isStop(ending[n-2]) && ending[n-2] != 'l' && (fused || strings.ContainsRune("'yn", ending[n-2])):
			return to
		}
	}
	if first > 0 && doc.Tokens[first-1].Hash == definiteArticle() {
		first--
	}
	return cueBefore(doc, first) & directions
}

var definiteArticle = sync.OnceValue(func() uint64 { return text.Hash([]rune("the")) })

// eachCue visits the cues outside the names, which are in order. A unit of time counts only after a name.
func eachCue(doc *text.Doc, names []name, visit func(cue cues, first, end int)) {
	afterName := -1
	for i := 0; i < len(doc.Tokens); {
		if len(names) > 0 && names[0].from <= i {
			if !names[0].doubtful || len(names[0].mentions) > 0 && names[0].tagged >= 0 {
				i = max(i, names[0].to)
				afterName = i
			}
			names = names[1:]
			continue
		}
		cue, end := cueAt(doc, i)
		if i != afterName {
			cue &^= timeUnits
		}
		if cue != 0 {
			visit(cue, i, end)
		}
		i = end
	}
}

// contradicts reports whether a cue in a question goes against those of an intent.
func (cue cues) contradicts(own cues, hasNumber bool) bool {
	if cue&own != 0 {
		return false
	}
	return cue == negation || hasNumber && (cue&comparisons != 0 && own&comparisons != 0 || cue&timeUnits != 0 && own&timeUnits != 0)
}
