package niyet

import "github.com/niyet-nlu/niyet/internal/record"

type (
	// Record is a document's Attributes, by entity type, and its Events in time order.
	Record = record.Record
	// Event has a Topic, a Time, Places and other Entities, and the Sentence that it came from.
	Event = record.Event
	// RecordOptions names the entity types that are Attributes, and those that are Places. The zero value has a rule for both.
	RecordOptions = record.Options
)

// Record parses a document into its attributes and events. The model must have entities. Events have topics if it
// reads by sentences, and times if it finds built-in values.
func (m *Model) Record(document string, types RecordOptions, opts ...ParseOption) (Record, error) {
	layout, err := record.NewLayout(m.Info(), types)
	if err != nil {
		return Record{}, err
	}
	prediction, err := m.Parse(document, opts...)
	if err != nil {
		return Record{}, err
	}
	return layout.Of(&prediction), nil
}
