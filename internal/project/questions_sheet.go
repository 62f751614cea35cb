package project

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// The meanings of a question sheet's columns. Templates and slots may take several columns.
const (
	intentColumn = iota
	templateColumn
	slotColumn
	queryColumn
	answerColumn
	// noteColumn is for the sheet's readers, and is passed over without a warning.
	noteColumn
	columnKinds
)

// columnNames lists the usual names of each kind of column, the likeliest first, as plainName leaves them.
var columnNames = [columnKinds]string{
	intentColumn: `intent intents intentname questiontype questionmetadata metadata label type category
		意图 意图名称 意图名 问题类型 问句类型 问题元数据 元数据 标签 类型 类别 niyet niyetadi sorutipi soruturu etiket kategori`,
	templateColumn: `template templates questiontemplate questiontemplates pattern patterns question questions utterance utterances example examples text
		模板 模版 问题模板 问句模板 问题模版 问句模版 问法 句式 问题 问句 sablon sablonlar sorusablonu sorusablonlari kalip sorukalibi soru sorular`,
	slotColumn: `slots slot slottypes slottype slotentities slotentity entitytypes entitytype entities entity ent
		槽位类型 槽位 槽位实体 槽 词槽 实体类型 实体 slotlar slotturleri slotturu slottipleri slottipi yuva yuvalar varlikturleri varlikturu varliklar varlik`,
	queryColumn: `cypher cypherquery cypherquerytemplate cyphertemplate cypherstatement querytemplate query cql
		cypher查询 cypher语句 cypher模板 cypher查询模板 cypher查询语句 查询模板 查询语句 查询 cyphersorgusu sorgusablonu sorgu`,
	answerColumn: `answer answertemplate reply response
		答案模板 回答模板 回复模板 答案 回答 回复 cevapsablonu yanitsablonu cevap yanit`,
	noteColumn: `id no number note notes comment comments description slotnumber slotcount numberofslots
		序号 编号 备注 说明 描述 槽位数 槽位数量 槽位个数 sira sirano not notlar aciklama slotsayisi`,
}

// plainName keeps a column name's letters, without case or accents: "Şablon 2" gives "sablon".
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return text.Bare(r)
	}, text.Fold(name))
}

// sheetLayout holds the indexes of each kind's columns.
type sheetLayout [columnKinds][]int

func layoutOf(header []string) (layout sheetLayout) {
	plain := make([]string, len(header))
	for i, name := range header {
		plain[i] = plainName(name)
	}
	for kind, names := range columnNames {
		for name := range strings.FieldsSeq(names) {
			for i := range plain {
				if plain[i] == name {
					layout[kind] = append(layout[kind], i)
				}
			}
			if layout[kind] != nil && kind != noteColumn {
				break
			}
		}
	}
	return layout
}

func headerScore(cells []string) int {
	layout := layoutOf(cells)
	if layout[intentColumn] == nil || layout[templateColumn] == nil && layout[queryColumn] == nil {
		return 0
	}
	return len(slices.Concat(layout[:]...))
}

func readQuestionSheet(path, sheet, encoding string, warn func(nlu.Problem)) ([]*draft, error) {
	raw, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	rows, err := table.NewReader(raw, path, encoding, table.Options{Score: headerScore, Sheet: sheet})
	if problem, ok := errors.AsType[nlu.Problem](err); ok {
		return nil, withoutSheetFlag(problem)
	} else if err != nil {
		return nil, err
	}
	s := questionSheet{header: rows.Header.Cells, layout: layoutOf(rows.Header.Cells), byIntent: map[string]*draft{}, warn: warn}
	if err := s.checkHeader(nlu.Source{File: path, Line: rows.Header.Line}); err != nil {
		return nil, err
	}
	quiet := slices.Concat(s.layout[:]...)
	for {
		row, err := rows.Next()
		if bad, ok := err.(table.BadRow); ok {
			return nil, bad.Problem
		} else if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		at := nlu.Source{File: path, Line: row.Line}
		if err := s.add(row.Cells, at); err != nil {
			return nil, err
		}
		for i, cell := range row.Cells {
			if strings.TrimSpace(cell) != "" && !slices.Contains(quiet, i) {
				quiet = append(quiet, i)
				warn(at.Problemf("column %d, %q, was not read; to use it, call it intent, template, slots, query or answer, and otherwise notes", i+1, s.header[i]))
			}
		}
	}
	for _, warning := range rows.Warnings {
		warn(withoutSheetFlag(warning))
	}
	return s.drafts, nil
}

// withoutSheetFlag names the remedy that a project has in place of the flag.
func withoutSheetFlag(problem nlu.Problem) nlu.Problem {
	problem.Message = strings.Replace(problem.Message, "--sheet", `"sheet:" beside "path:" in the project`, 1)
	return problem
}

// questionSheet gathers rows into questions.
type questionSheet struct {
	header   []string
	layout   sheetLayout
	drafts   []*draft
	byIntent map[string]*draft
	warn     func(nlu.Problem)
	// above is the question of the last row.
	above *draft
}

func (s *questionSheet) checkHeader(at nlu.Source) error {
	if s.header == nil {
		return at.Problemf("found no header; start the sheet with a row such as intent,template,slots,query,answer")
	}
	for _, kind := range []int{intentColumn, queryColumn, answerColumn} {
		if columns := s.layout[kind]; len(columns) > 1 {
			return at.Problemf("the columns %q and %q mean the same; rename one", s.header[columns[0]], s.header[columns[1]])
		}
	}
	return nil
}

func (s *questionSheet) add(cells []string, at nlu.Source) error {
	cell := func(kind int) written {
		var parts []string
		for _, i := range s.layout[kind] {
			parts = append(parts, cells[i])
		}
		return written{strings.TrimSpace(strings.ReplaceAll(strings.Join(parts, "\n"), "\r\n", "\n")), at}
	}
	if intent := cell(intentColumn); intent.text != "" {
		if s.above = s.byIntent[intentKey(intent.text)]; s.above == nil {
			s.above = &draft{intent: intent}
			s.byIntent[intentKey(intent.text)], s.drafts = s.above, append(s.drafts, s.above)
		} else if first := s.above.intent; first.text != intent.text {
			s.warn(at.Problemf("took %q for the intent %s of line %d", intent.text, first.text, first.at.Line))
		}
	}
	d := s.above
	if d == nil {
		return at.Problemf("the row has no intent, and there is none above it to continue; name one")
	}
	for _, line := range templateLines(cell(templateColumn).text) {
		d.templates = append(d.templates, written{line, at})
	}
	query := written{d.query.Text, d.query.Source}
	for _, once := range []struct {
		kind int
		kept *written
	}{{slotColumn, &d.slots}, {queryColumn, &query}, {answerColumn, &d.answer}} {
		switch given := cell(once.kind); {
		case given.text == "":
		case once.kept.text == "":
			*once.kept = given
		case singleSpaced(given.text) != singleSpaced(once.kept.text):
			return at.Problemf("the intent %s has something else under %q on line %d; leave this cell blank, or give the row an intent of its own",
				d.intent.text, s.header[s.layout[once.kind][0]], once.kept.at.Line)
		}
	}
	d.query = Cypher{Text: query.text, Source: query.at, Indent: -1}
	return nil
}
