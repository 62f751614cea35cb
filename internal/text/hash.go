package text

import "math/bits"

// Models store these hashes in place of words, so a change here, or to folding
// or cutting, is a change of the model file's format.

// Hash returns the hash of a folded form.
func Hash(folded []rune) uint64 {
	h := uint64(len(folded)) << 32
	for _, r := range folded {
		h = bits.RotateLeft64((h^uint64(r))*0x9E3779B97F4A7C15, 29)
	}
	return Chain(0, h)
}

// Chain returns the hash of a sequence, from that of its start and that of its next item.
func Chain(prefix, next uint64) uint64 {
	h := (prefix*0xD6E8FEB86659FD93 + next + 0x2545F4914F6CDD1D)
	h = (h ^ h>>32) * 0xBF58476D1CE4E5B9
	return h ^ h>>29
}
