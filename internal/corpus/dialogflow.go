package corpus

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const agentFile = "agent.json"

// isAgent reports whether a listed folder is an exported Dialogflow agent.
func isAgent(folder *entry) bool {
	intents := folder.child("intents")
	return intents != nil && intents.isFolder && folder.child(agentFile) != nil
}

func (r *reader) readZippedAgent(in *input) error {
	root, err := unzip(in.entry, func(name string) bool { return path.Base(name) == agentFile })
	if err != nil {
		return err
	}
	// Zipping the unpacked folder again puts the agent one level down.
	for root != nil && len(root.children) == 1 {
		root = root.children[0]
	}
	if root == nil || !isAgent(root) {
		return notData{in.whole().Problemf("a .zip archive is read only if it is a Dialogflow agent; unpack it first")}
	}
	return r.readAgent(root)
}

// agentPart is an intent or an entity: a file of settings, and for each language a file of phrases or entries.
type agentPart struct {
	settings *entry
	lists    map[string]*entry
}

// agentParts groups the files NAME.json and NAME<infix>LANGUAGE.json.
func (r *reader) agentParts(folder *entry, infix string) (parts []agentPart, err error) {
	if folder == nil {
		return nil, nil
	}
	files, err := folder.list()
	byName := map[string]agentPart{}
	for _, e := range files {
		name, isJSON := strings.CutSuffix(e.path, ".json")
		if !isJSON {
			r.warn(e.whole().Problemf("skipped, as it is no part of a Dialogflow ES agent"))
			continue
		}
		part := byName[name]
		if i := strings.LastIndex(name, infix); i > len(folder.path) {
			part = byName[name[:i]]
			part.lists, name = with(part.lists, strings.ToLower(name[i+len(infix):]), e), name[:i]
		} else {
			part.settings = e
		}
		byName[name] = part
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if byName[name].settings == nil {
			return nil, nlu.Source{File: name + ".json"}.Problemf("the file is missing; export the agent again")
		}
		parts = append(parts, byName[name])
	}
	return parts, err
}

func (r *reader) readAgent(folder *entry) error {
	if folder.child("flows") != nil {
		return notData{folder.whole().Problemf("this is a Dialogflow CX agent, and only ES agents are read")}
	}
	var agent struct{ Language string }
	if _, err := r.decodeFile(folder.child(agentFile), &agent); err != nil {
		return err
	}
	intents, intentsErr := r.agentParts(folder.child("intents"), "_usersays_")
	entities, err := r.agentParts(folder.child("entities"), "_entries_")
	if err := cmp.Or(intentsErr, err); err != nil {
		return err
	}
	own := strings.ToLower(agent.Language)
	found := map[string]*entry{own: nil}
	for _, intent := range intents {
		maps.Copy(found, intent.lists)
	}
	languages, picked := slices.Sorted(maps.Keys(found)), []string{own}
	if len(r.opts.Splits) > 0 {
		if picked, err = r.pickSplits(folder.whole(), languages, nil); err != nil {
			return err
		}
	} else if len(languages) > 1 {
		r.warn(folder.whole().Problemf("the agent has several languages (%s), and only %s was read; --split picks others, or all", strings.Join(languages, ", "), own))
	}
	for i, part := range slices.Concat(intents, entities) {
		read := r.readAgentIntent
		if i >= len(intents) {
			read = r.readAgentEntity
		}
		if err := r.goOn(read(part, picked, own)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) decodeFile(e *entry, into any) (object, error) {
	m, err := r.readWholeJSON(e)
	if err != nil {
		return nil, err
	}
	o, err := m.object()
	return o, cmp.Or(err, m.decode(into))
}

// eachTranslated visits a part's items in some languages. An early export has them inline, in the agent's own.
func eachTranslated[T any](r *reader, part agentPart, languages []string, own string, inline member, visit func(T, nlu.Source) error) (err error) {
	for _, language := range languages {
		list := inline
		if file := part.lists[language]; file != nil {
			list, err = r.readWholeJSON(file)
		} else if language != own {
			continue
		}
		if err := cmp.Or(err, eachItem(r, list, visit)); err != nil {
			return err
		}
	}
	return nil
}

type agentIntent struct {
	Name             string
	FallbackIntent   bool
	Priority         int
	Contexts, Events []any
	Responses        []struct {
		AffectedContexts, Messages []any
		Parameters                 []struct{ Required bool }
	}
}

type agentPhrase struct {
	IsTemplate bool
	Data       []struct{ Text, Meta, Alias string }
}

func (r *reader) readAgentIntent(part agentPart, languages []string, own string) error {
	var intent agentIntent
	settings, err := r.decodeFile(part.settings, &intent)
	if err != nil {
		return err
	}
	at, phrases := part.settings.whole(), 0
	if intent.Priority < 0 {
		r.leave(at, "left out an intent whose priority is Ignore")
		return nil
	}
	if intent.FallbackIntent {
		intent.Name = nlu.FallbackIntent
	}
	r.leaveDialogue(intent, at)
	err = eachTranslated(r, part, languages, own, settings.get("userSays"), func(phrase agentPhrase, at nlu.Source) error {
		if phrases++; phrase.IsTemplate {
			r.leave(at, "left out a phrase in template mode; add examples that are worded like it")
			return nil
		}
		chunks := make([]chunk, len(phrase.Data))
		for i, piece := range phrase.Data {
			if chunks[i].Text = piece.Text; piece.Meta != "@sys.ignore" {
				chunks[i].Type, chunks[i].Slot = strings.TrimPrefix(piece.Meta, "@"), piece.Alias
			}
			if strings.HasPrefix(chunks[i].Type, "sys.") {
				r.leavePrebuilt(at, chunks[i].Type)
			}
		}
		text, entities := joinChunks(chunks)
		return r.add(nlu.Example{Text: text, Intent: intent.Name, Entities: entities, Source: at})
	})
	if err == nil && phrases == 0 && !intent.FallbackIntent {
		r.leave(at, "left out an intent that has no training phrases in the languages read")
	}
	return err
}

func (r *reader) leaveDialogue(intent agentIntent, at nlu.Source) {
	contexts, messages, required := len(intent.Contexts) > 0, false, false
	for _, response := range intent.Responses {
		contexts, messages = contexts || len(response.AffectedContexts) > 0, messages || len(response.Messages) > 0
		required = required || slices.Contains(response.Parameters, struct{ Required bool }{true})
	}
	for i, present := range []bool{contexts, len(intent.Events) > 0, messages, required} {
		if present {
			r.leave(at, "left out an intent's "+[]string{"contexts", "events", "responses", "prompts for required parameters"}[i])
		}
	}
}

func (r *reader) readAgentEntity(part agentPart, languages []string, own string) error {
	var entity struct {
		Name                           string
		IsRegexp, AllowFuzzyExtraction bool
	}
	settings, err := r.decodeFile(part.settings, &entity)
	if err != nil {
		return err
	}
	if entity.AllowFuzzyExtraction {
		r.leave(part.settings.whole(), "left out an entity's fuzzy matching")
	}
	var list valueList
	err = eachTranslated(r, part, languages, own, settings.get("entries"), func(listed listedValue, at nlu.Source) error {
		switch {
		case entity.IsRegexp:
			r.data.Regexes = append(r.data.Regexes, nlu.Regex{Name: entity.Name, Pattern: listed.Value, Source: at})
		case strings.Contains(" "+listed.Value, " @"):
			r.leave(at, "left out an entry that is made of other entities")
		case len(listed.Synonyms) == 0:
			list.add(listed.Value, listed.Value)
		default:
			list.add(listed.Value, listed.Synonyms...)
		}
		return nil
	})
	r.addList(entity.Name, list, part.settings.whole())
	return err
}
