package pipeline

import (
	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/entity"
)

// Save writes the model file, with the members that more adds.
func (m *Model) Save(path string, more func(*bundle.Writer)) error {
	return bundle.Write(path, m.manifest, func(w *bundle.Writer) {
		m.saveParts(w)
		more(w)
	})
}

func (m *Model) saveParts(w *bundle.Writer) {
	m.learner.Save(w)
	m.rules.Save(w)
	m.entities.save(w)
	bundle.PutArray(w, "seen", m.seen)
	if m.Splits {
		m.splitter.save(w, m)
	}
	if m.kept != nil {
		w.JSON("examples.json", m.kept.examples)
	}
	if m.Knows {
		m.facts.save(w)
	}
}

// Load reads a model file, and lets more read the members that Save's added.
func Load(path string, more func(*bundle.Reader)) (*Model, error) {
	m := &Model{}
	err := bundle.Read(path, &m.manifest, func(r *bundle.Reader) {
		m.loadParts(r)
		more(r)
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) loadParts(r *bundle.Reader) {
	if !r.Require(m.Recipe != nil && m.Learned >= 0 && m.Learned <= len(m.Types), "the manifest") {
		return
	}
	if m.intents = newIntentTable(m.Classes); !m.NormPooled {
		m.intents.pool = softMaximum
	}
	r.Require(len(m.Calibration.Thresholds) == len(m.intents.names), "the manifest")
	if learner := m.Recipe.Method().Load(r, len(m.Classes), m.Learned); !r.Failed() {
		m.setLearner(learner)
	}
	m.rules = entity.LoadRules(r)
	m.entities = loadEntityModel(r, m.rules, m.Types)
	m.seen = bundle.Array[uint64](r, "seen")
	if m.Splits {
		m.splitter = loadSplitter(r, m)
	}
	if m.Recipe.KeepExamples {
		m.kept = &keptExamples{}
		r.JSON("examples.json", &m.kept.examples)
	}
	if m.Knows {
		m.facts = loadFacts(r)
	}
}
