package augment

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/pinyin"
)

// edits lists every place where a kind of change can be made.
func (a *Augmenter) edits(kind string, s *sentence) (edits []edit) {
	switch kind {
	case Mention:
		return a.mentionEdits(s)
	case Speech:
		return a.speechEdits(s)
	}
	for i := 0; i < len(s.pieces); {
		var e edit
		next := i + 1
		switch {
		case !a.open(s.pieces[i]):
		case kind == Synonym:
			e, next = a.synonym(s, i)
		case kind == Homophone:
			e, next = a.homophone(s, i)
		case kind == Delete:
			e = deletion(s, i)
		case kind == Swap:
			e = a.swap(s, i)
		}
		if i = next; e != nil {
			edits = append(edits, e)
		}
	}
	return edits
}

// open reports whether a piece is a word or a character that may be changed.
func (a *Augmenter) open(p piece) bool {
	return p.sort >= word && !p.guarded && (p.entities == 0 || a.settings.Names)
}

func (a *Augmenter) synonym(s *sentence, i int) (e edit, next int) {
	e, next = a.listed(a.synonyms, s, i)
	// Another word makes another name, and with no segmenter a lone character is most often a part of a word.
	if s.pieces[i].entities > 0 || s.pieces[i].sort == ideograph && next == i+1 {
		return nil, i + 1
	}
	return e, next
}

// listed replaces the longest entry of a lexicon that starts at piece i.
func (a *Augmenter) listed(l *lexicon, s *sentence, i int) (e edit, next int) {
	key, end := l.longest(s, i)
	if end == i {
		return nil, i + 1
	}
	return func(d *draft) {
		// A number or a negation that stands alone would bring a meaning of its own.
		if other := l.other(key, d.random); !a.language.guards(other) {
			d.replace(span{i, end}, a.language.inCaseOf(s.pieces[i].text, other))
		}
	}, end
}

func (a *Augmenter) homophone(s *sentence, i int) (e edit, next int) {
	p := s.pieces[i]
	if a.homophones != nil {
		if e, next = a.listed(a.homophones, s, i); e != nil || p.sort == ideograph {
			return e, next
		}
	}
	if p.sort == word {
		if !a.language.canMistype(p.text) {
			return nil, i + 1
		}
		return func(d *draft) { d.texts[i] = a.language.mistype(p.text, d.random) }, i + 1
	}
	r, _ := utf8.DecodeRuneInString(p.text)
	others := slices.DeleteFunc(pinyin.Homophones(r), isGuardedHan)
	if len(others) == 0 {
		return nil, i + 1
	}
	return func(d *draft) { d.texts[i] = string(pick(others, d.random)) }, i + 1
}

func deletion(s *sentence, i int) edit {
	p, before, after := s.at(i), s.at(i-1), s.at(i+1)
	switch {
	case p.sort == word && (!s.standsFree(i) || before.sort == outside && after.sort == mark):
		return nil
	case p.sort == ideograph && (runsOn(before) || runsOn(after) || p.entities > 0 && p.edge && after.edge):
		return nil
	}
	return func(d *draft) {
		// Neither the text nor a name may vanish.
		if d.words == 1 || p.entities > 0 && !p.edge && d.texts[i-1] == "" {
			return
		}
		d.words--
		d.texts[i] = ""
		switch {
		case p.sort == ideograph:
		case before.sort == gap && d.texts[i-1] != "":
			d.texts[i-1] = ""
		case after.sort == gap && after.entities == 0:
			d.texts[i+1] = ""
		}
	}
}

// runsOn reports whether a piece needs the character beside it: without 到, 3到5 is 35.
func runsOn(p piece) bool { return p.guarded || p.sort == word || p.sort == affix }

// standsFree reports whether word i is outside any name, and no part of something like check-in, what's or a/b.
func (s *sentence) standsFree(i int) bool {
	isBreak := func(p piece) bool { return p.sort <= gap && p.entities == 0 }
	after := s.at(i + 1)
	closes := after.sort == mark && strings.Contains(".,?!;:", after.text) && s.at(i+2).sort <= mark
	return s.pieces[i].entities == 0 && isBreak(s.at(i-1)) && (isBreak(after) || closes)
}

func (a *Augmenter) swap(s *sentence, i int) edit {
	p, j := s.pieces[i], i+1
	if p.sort == word {
		j++
	}
	other := s.at(j)
	if !a.open(other) || other.sort != p.sort || other.edge || other.hash == p.hash {
		return nil
	}
	if p.sort == word && !(s.standsFree(i) && s.standsFree(j)) {
		return nil
	}
	return func(d *draft) { d.texts[i], d.texts[j] = d.texts[j], d.texts[i] }
}
