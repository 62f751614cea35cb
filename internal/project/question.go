package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// maxFaults keeps a sheet with a fault on every row from burying the first.
const maxFaults = 20

// draft is a question as YAML or a sheet has it.
type draft struct {
	intent, slots, answer written
	templates             []written
	query                 Cypher
}

// intentKey is shared by names that differ by a slip, as "duty" and "Duty." do.
func intentKey(name string) string { return strings.TrimRight(text.Fold(name), ".。") }

// addQuestions checks the drafts, and reports the first fault of each.
func (p *Project) addQuestions(drafts []*draft) error {
	var faults []error
	intents, owners := map[string]nlu.Source{}, map[string]owner{}
	for _, d := range drafts {
		q, err := d.question()
		if first, repeated := intents[intentKey(q.Intent)]; repeated {
			err = q.Source.Problemf("the intent %s is already at %v; move these templates there, or rename it", q.Intent, first)
		} else {
			intents[intentKey(q.Intent)] = q.Source
		}
		if err == nil {
			err = p.checkQuestion(&q, d)
		}
		if err == nil {
			err = p.claimTemplates(&q, owners)
		}
		if err != nil {
			faults = append(faults, err)
		}
		p.Questions = append(p.Questions, q)
	}
	if len(faults) > maxFaults {
		faults = append(faults[:maxFaults], nlu.Source{File: p.File}.Problemf("%d more questions have a fault", len(faults)-maxFaults))
	}
	if len(faults) == 1 {
		return faults[0]
	}
	return errors.Join(faults...)
}

func (d *draft) question() (Question, error) {
	q := Question{Intent: d.intent.text, Source: d.intent.at, AnswerSource: d.answer.at}
	listed, err := listedSlots(d.slots)
	if err != nil {
		return q, err
	}
	q.Slots = slices.Clone(listed)
	for i, template := range d.templates {
		parts, used, err := cutTemplate(template, listed)
		if err != nil {
			return q, err
		}
		origin := d.slots.at
		if len(listed) == 0 {
			if origin = d.templates[0].at; i == 0 {
				q.Slots = slices.Clone(used)
			}
		}
		if !agree(q.Slots, used) {
			return q, template.at.Problemf("the template has %s, but the intent %s has %s on line %d; use the same slots, or give the template an intent of its own",
				describe(used), q.Intent, describe(q.Slots), origin.Line)
		}
		q.Templates = append(q.Templates, Template{Parts: parts, Source: template.at})
	}
	for i, slot := range q.Slots {
		if slot.Type == "" {
			q.Slots[i].Type = slot.Name
		}
	}
	for i, template := range q.Templates {
		q.Templates[i].Text = spell(template.Parts, q.Slots, Slot.String)
	}
	if q.Query, err = bindNumbered(d.query, listed, q.Slots); err != nil {
		return q, err
	}
	q.Answer, err = cut(d.answer, listed)
	for i, part := range q.Answer {
		// Other names are those of columns, which may hold any character.
		if slot, bad := slotOf(part.Name, q.AnswerSource); bad == nil && slices.Contains(q.Slots, slot) {
			q.Answer[i].Name = slot.Name
		}
	}
	return q, err
}

// cutTemplate returns a template's parts and its slots, which have a type only where it spells one out.
func cutTemplate(template written, listed []Slot) (parts []Part, used []Slot, err error) {
	if parts, err = cut(template, listed); err != nil {
		return nil, nil, err
	}
	for i, part := range parts {
		if part.Name == "" {
			continue
		}
		slot, err := slotOf(part.Name, template.at)
		if err != nil {
			return nil, nil, err
		}
		if indexOf(used, slot.Name) >= 0 {
			return nil, nil, template.at.Problemf("the template has the slot %s twice; give each a role, as in {from:city} and {to:city}", slot.Name)
		}
		parts[i].Name, used = slot.Name, append(used, slot)
	}
	return parts, used, nil
}

// agree reports whether a template uses just the given slots, and fills in the types that they lack.
func agree(slots, used []Slot) bool {
	for _, slot := range used {
		switch i := indexOf(slots, slot.Name); {
		case i < 0:
			return false
		case slots[i].Type == "":
			slots[i].Type = slot.Type
		case slot.Type != "" && slot.Type != slots[i].Type:
			return false
		}
	}
	return len(used) == len(slots)
}

func describe(slots []Slot) string {
	if len(slots) == 0 {
		return "no slot"
	}
	names := make([]string, len(slots))
	for i, slot := range slots {
		names[i] = fmt.Sprintf("{%s}", strings.TrimSuffix(slot.String(), ":"))
	}
	return strings.Join(names, " and ")
}

func (p *Project) checkQuestion(q *Question, d *draft) error {
	if q.Intent == nlu.FallbackIntent && q.Query.Text != "" {
		return q.Query.Source.Problemf("%s is the intent of questions that get no answer; remove the query, or rename the intent", q.Intent)
	}
	if len(q.Templates) == 0 && len(p.Data) == 0 {
		return q.Source.Problemf(`the intent %s has no templates; add some, or name its examples under "data" in the project`, q.Intent)
	}
	var known []string
	for _, kind := range p.Slots {
		known = append(known, kind.Name)
	}
	known = append(append(known, NumberType), ValueTypes...)
	for _, slot := range q.Slots {
		if slices.Contains(known, slot.Type) {
			continue
		}
		at := d.slots.at
		if d.slots.text == "" {
			at = q.Templates[0].Source
		}
		return at.Problemf(`there is no slot type %q; use one of %s, or add it under "slots" in %s`, slot.Type, strings.Join(known, ", "), p.File)
	}
	return nil
}

// owner is the first template to make a given set of sentences.
type owner struct {
	intent string
	Template
}

// claimTemplates refuses a template whose sentences another intent has, and drops a repeated one.
func (p *Project) claimTemplates(q *Question, owners map[string]owner) error {
	var kept []Template
	for _, template := range q.Templates {
		sentences := spell(template.Parts, q.Slots, func(s Slot) string { return s.Type })
		sentences = text.Fold(sentences)
		switch first, taken := owners[sentences]; {
		case !taken:
			owners[sentences] = owner{q.Intent, template}
		case first.intent != q.Intent:
			return template.Source.Problemf("%q is also a template of the intent %s at %v; reword or remove one", template.Text, first.intent, first.Source)
		case first.Text == template.Text:
			p.warn(template.Source.Problemf("skipped %q, which is already on line %d", template.Text, first.Source.Line))
			continue
		}
		kept = append(kept, template)
	}
	q.Templates = kept
	return nil
}
