package subword

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A charsmap is SentencePiece's table of replacements, in SentencePiece's own layout: the
// byte length of a Darts double array, that array, and the replacements, each ended by a NUL.
type charsmap []byte

func (m charsmap) valid() bool {
	return len(m) >= 4 && int64(binary.LittleEndian.Uint32(m)) <= int64(len(m)-4)
}

// lookup returns the replacement of the shortest prefix of key that has one.
func (m charsmap) lookup(key []byte) (replacement []byte, ok bool) {
	size := binary.LittleEndian.Uint32(m)
	units, replacements := m[4:4+size], m[4+size:]
	unit := func(i uint32) uint32 {
		if i >= size/4 {
			return 1 << 31 // matches no byte
		}
		return binary.LittleEndian.Uint32(units[4*i:])
	}
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	node := offset(unit(0))
	for _, b := range key {
		node ^= uint32(b)
		found := unit(node)
		if b == 0 || found&(1<<31|0xFF) != uint32(b) {
			break
		}
		node ^= offset(found)
		if hasLeaf := found&(1<<8) != 0; hasLeaf {
			start := min(int(unit(node)&^(1<<31)), len(replacements))
			replacement, _, _ = bytes.Cut(replacements[start:], []byte{0})
			return replacement, true
		}
	}
	return nil, false
}

// rewrite follows Hugging Face and not SentencePiece: it looks up a grapheme whole if it is
// under six bytes long, and otherwise each of its characters.
func (m charsmap) rewrite(s *scratch, out, word []char) []char {
	s.bytes = s.bytes[:0]
	for _, c := range word {
		s.bytes = utf8.AppendRune(s.bytes, c.r)
	}
	grown := false // whether the last replacement was longer than what it replaced
	put := func(replacement []byte, n int) {
		if len(replacement) == 0 && grown {
			out[len(out)-1].at = word[0].at
		}
		count := 0
		for _, r := range string(replacement) {
			out = append(out, char{r, word[min(count, n-1)].at})
			count++
		}
		word, grown = word[n:], count > n
	}
	for clusters := graphemes.FromBytes(s.bytes); clusters.Next(); {
		cluster := clusters.Value()
		if n := utf8.RuneCount(cluster); n > 1 && len(cluster) < 6 {
			if replacement, ok := m.lookup(cluster); ok {
				put(replacement, n)
				continue
			}
		}
		for len(cluster) > 0 {
			size := utf8.RuneLen(word[0].r)
			if replacement, ok := m.lookup(cluster[:size]); ok {
				put(replacement, 1)
			} else {
				out, word, grown = append(out, word[0]), word[1:], false
			}
			cluster = cluster[size:]
		}
	}
	return out
}
