package entity

import "github.com/niyet-nlu/niyet/internal/text"

// stemOf returns the part of a name that a word is, once its case ending is off: ankaradan. It is 0 if there is none.
func (l *Linker) stemOf(word []rune) uint64 {
	for stem := range text.NameStems(word) {
		if key := text.Hash(bare(stem)); l.parts[key].uses > 0 {
			return key
		}
	}
	return 0
}
