package corpus

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func looksLikeCoNLL(head string, _ *Options) bool {
	tagged, other, sawOutside := 0, 0, false
	for line := range strings.SplitSeq(head, "\n") {
		if columns := conllColumns(line); len(columns) > 1 && isTag(columns[len(columns)-1]) {
			tagged++
			sawOutside = sawOutside || columns[len(columns)-1] == outside
		} else if len(columns) > 0 && !strings.HasPrefix(line, "#") {
			other++
		}
	}
	return sawOutside && tagged > other
}

// conllColumns splits at tabs if there are any. Only ASCII spaces separate, since
// others may be tokens.
func conllColumns(line string) []string {
	if strings.TrimSpace(line) == "" {
		return nil
	}
	separator := " "
	if line = strings.Trim(line, " \t"); strings.Contains(line, "\t") {
		separator = "\t"
	}
	columns := make([]string, 0, 4)
	for column := range strings.SplitSeq(line, separator) {
		if column = strings.Trim(column, " "); column != "" || separator == "\t" {
			columns = append(columns, column)
		}
	}
	return columns
}

// sentence gathers the lines between two blank ones.
type sentence struct {
	nlu.Example
	tokens []token
	// seconds holds the second columns, which are the words if the first are running numbers.
	seconds []string
	bytes   int
	// closing is the number of a line that holds one word. If it is the last, the word is the intent.
	closing int
	// broken means that a line could not be read, so the rest are passed over.
	broken bool
}

func (r *reader) readCoNLL(in *input) error {
	var s sentence
	var closed, unclosed int
	var numbered bool
	finish := func() error {
		if len(s.tokens) == 0 || s.broken {
			s = sentence{}
			return nil
		}
		if closed+unclosed == 0 {
			numbered = s.isNumbered()
		}
		if s.closing > 0 {
			closed = s.closing
		} else {
			unclosed++
		}
		var err error
		if closed > 0 && unclosed > 0 {
			err = nlu.Source{File: in.path, Line: closed}.Problemf("this line has no tag; add one or, if it is an intent, end every sentence with one")
			closed, unclosed = 0, 0
		} else {
			err = r.addSentence(&s, numbered)
		}
		s = sentence{tokens: s.tokens[:0], seconds: s.seconds[:0]}
		return err
	}
	lines := in.lines()
	for lines.Next() {
		line := lines.Text()
		var err error
		if columns := conllColumns(line); columns == nil {
			err = finish()
		} else if !s.broken {
			err = s.take(line, columns, lines.At)
			s.broken = err != nil
		}
		if err := r.goOn(err); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return finish()
}

func (s *sentence) take(line string, columns []string, at nlu.Source) error {
	if s.Source.Line == 0 {
		s.Source = at
	}
	word, tag := columns[0], columns[len(columns)-1]
	if len(s.tokens) == 0 {
		comment, marked := strings.CutPrefix(line, "# ")
		if key, value, ok := cutComment(comment); marked && ok {
			s.describe(key, value)
			return nil
		}
		if word == "-DOCSTART-" || word[0] == '#' && !isTag(tag) {
			return nil
		}
	}
	if len(columns) == 1 && isTag(tag) && !strings.HasPrefix(line, tag) {
		word = " "
	} else if len(columns) == 1 && len(s.tokens) > 0 && s.closing == 0 {
		s.Intent, s.closing = word, at.Line
		return nil
	} else if len(columns) == 1 || s.closing > 0 {
		if s.closing > 0 {
			at.Line = s.closing
		}
		return at.Problemf("this line has no tag; write a token and its tag, such as: Oslo B-city")
	}
	if s.bytes += len(word); s.bytes > 4*nlu.MaxTextBytes || len(s.tokens) == nlu.MaxTextBytes {
		return s.Source.Problemf("the sentence does not end; put a blank line after each one")
	}
	if len(columns) > 2 {
		s.seconds = append(s.seconds, columns[1])
	}
	s.tokens = append(s.tokens, token{word: word, tag: tag, line: at.Line})
	return nil
}

// cutComment splits "key = value" or "key: value".
func cutComment(comment string) (key, value string, ok bool) {
	i := strings.IndexAny(comment, "=:")
	if i < 0 {
		return "", "", false
	}
	key = strings.TrimSpace(comment[:i])
	return key, strings.TrimSpace(comment[i+1:]), key != "" && !strings.ContainsAny(key, " \t")
}

func (s *sentence) describe(key, value string) {
	switch strings.ToLower(key) {
	case "text":
		s.Text = value
	case "intent":
		s.Intent = value
	case "slots":
		// The tags say the same.
	default:
		s.Fields = append(s.Fields, nlu.Field{Name: key, Value: value})
	}
}

func (s *sentence) isNumbered() bool {
	for i, t := range s.tokens {
		if t.word != strconv.Itoa(i+1) && t.word != strconv.Itoa(i) {
			return false
		}
	}
	return len(s.seconds) == len(s.tokens)
}

func (r *reader) addSentence(s *sentence, numbered bool) (err error) {
	if numbered && len(s.seconds) == len(s.tokens) {
		for i, word := range s.seconds {
			s.tokens[i].word = word
		}
		s.tokens = slices.DeleteFunc(s.tokens, func(t token) bool { return t.word == "" })
	}
	if s.Text != "" && !placeTokens(s.tokens, s.Text) {
		r.mended.note(s.Source, `the tokens are not those of the "# text" line, so the text was made from them`)
		s.Text = ""
	}
	if s.Text == "" {
		s.Text = joinTokens(s.tokens)
	}
	if s.Entities, err = r.tagsToEntities(s.tokens, s.Source.File); err != nil {
		return err
	}
	return r.add(s.Example)
}

func writeCoNLL(w io.Writer, data *nlu.Dataset, lost *tally) error {
	for _, example := range data.Examples {
		block := fmt.Appendf(nil, "# text = %s\n", oneLine(example.Text, example.Source, lost))
		if example.Intent != "" {
			block = fmt.Appendf(block, "# intent = %s\n", oneLine(example.Label(), example.Source, lost))
		}
		for _, t := range entitiesToTags(&example, lost) {
			block = fmt.Appendf(block, "%s\t%s\n", t.word, t.tag)
		}
		if _, err := w.Write(append(block, '\n')); err != nil {
			return err
		}
	}
	return nil
}
