package segment

import (
	_ "embed"
	"sync"
)

// chineseSpeech has a line for each open part of speech, with its commoner words of two or more characters.
//
//go:embed speech.txt.gz
var chineseSpeech string

var speech = sync.OnceValue(func() map[uint64]string {
	parts := map[uint64]string{}
	eachListed(chineseSpeech, func(part string, key uint64, _ int) { parts[key] = part })
	return parts
})

// PartOfSpeech returns jieba's tag for the key of a Chinese noun (n), verb (v), verbal noun (vn),
// adjective (a), place (ns), word of place (s) or organisation (nt), and else "". A word has only its commonest.
func PartOfSpeech(key uint64) string { return speech()[key] }
