package load

import (
	"slices"
	"strings"
)

// The roles of the fields of an import table that are not plain properties.
const (
	roleID     = "id"
	roleLabel  = "label"
	roleStart  = "start_id"
	roleEnd    = "end_id"
	roleType   = "type"
	roleIgnore = "ignore"
)

// field is a header cell of Neo4j's import tool: name:kind(space){option:value}.
type field struct {
	// kind is a role or a property's type, in lower case.
	name, kind, space string
	options           map[string]string
}

func parseField(cell string) field {
	var f field
	cell = strings.TrimSpace(cell)
	if rest, options, ok := strings.Cut(cell, "{"); ok && strings.HasSuffix(cell, "}") && strings.Contains(rest, ":") {
		cell, f.options = strings.TrimSpace(rest), map[string]string{}
		for option := range strings.SplitSeq(strings.TrimSuffix(options, "}"), ",") {
			key, value, _ := strings.Cut(option, ":")
			f.options[strings.ToLower(strings.TrimSpace(key))] = strings.Trim(value, ` '"`)
		}
	}
	// Chinese keyboards give a full-width colon.
	name, kind, _ := strings.Cut(strings.Replace(cell, "：", ":", 1), ":")
	kind, space, _ := strings.Cut(kind, "(")
	space, _, _ = strings.Cut(space, ")")
	// In :START_ID:int the type means nothing.
	kind, _, _ = strings.Cut(kind, ":")
	f.name, f.kind, f.space = clean(name), strings.ToLower(strings.TrimSpace(kind)), strings.TrimSpace(space)
	return f
}

func (f field) isEnd() bool { return f.kind == roleStart || f.kind == roleEnd }

// cutsOptions reports whether a header cell ends inside its {options}.
func cutsOptions(cell string) bool { return strings.Count(cell, "{") > strings.Count(cell, "}") }

func isImportHeader(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		f := parseField(cell)
		// A triple's relation may be rdfs:label or ex:id.
		isRelation := len(cells) == 3 && cell == cells[1] && f.name != "" && strings.HasSuffix(cell, f.kind)
		return f.isEnd() || (f.kind == roleID || f.kind == roleLabel) && !isRelation
	})
}

// layout is what each column of an import table means.
type layout struct {
	// roles holds the columns of each role.
	roles      map[string][]int
	fields     []field
	properties []column
}

func (p *part) layout() (*layout, error) {
	t := &layout{roles: map[string][]int{}}
	for i, cell := range p.header {
		if cutsOptions(cell) {
			return nil, p.headerAt.Problemf("the column %q lacks its }; put double quotes around a column whose options hold a comma", cell)
		}
		f := parseField(cell)
		t.fields = append(t.fields, f)
		kind := f.kind
		switch f.kind {
		case roleID, roleLabel, roleStart, roleEnd, roleType, roleIgnore:
			t.roles[f.kind] = append(t.roles[f.kind], i)
			if f.kind != roleID || f.name == "" {
				continue
			}
			kind = f.options["id-type"]
		}
		if f.name == "" && cell != "" {
			return nil, p.headerAt.Problemf("the column %q needs a name before its type, or is a misspelling of :ID, :LABEL, :START_ID, :END_ID, :TYPE or :IGNORE", cell)
		}
		if cell == "" {
			t.roles[""] = append(t.roles[""], i)
			continue
		}
		c, err := p.newColumn(p.headerAt, i, f.name, f.name, kind)
		if err != nil {
			return nil, err
		}
		t.properties = append(t.properties, c)
	}
	if err := checkDistinct(p.headerAt, t.properties); err != nil {
		return nil, err
	}
	if err := p.checkOptions(func(name string) bool {
		return slices.ContainsFunc(t.properties, func(c column) bool { return c.name == name })
	}); err != nil {
		return nil, err
	}
	return t, p.checkRoles(t)
}

func (p *part) checkRoles(t *layout) error {
	count := func(role string) int { return len(t.roles[role]) }
	switch {
	case p.kind == nodeTable && (count(roleType) > 0 || p.Type != ""):
		return p.headerAt.Problemf("a type belongs to edges, which need :START_ID and :END_ID; nodes take a :LABEL")
	case p.kind == nodeTable:
		for _, i := range t.roles[roleID] {
			if t.fields[i].space != t.space(roleID) {
				return p.headerAt.Problemf("the ID columns are in different ID spaces; they make one ID, so give them the same")
			}
		}
	case count(roleID)+count(roleLabel) > 0 || p.Label != "":
		return p.headerAt.Problemf("the table has both a node's ID or label and an edge's ends; put nodes and edges in separate tables")
	case count(roleStart) == 0 || count(roleEnd) == 0:
		return p.headerAt.Problemf("an edge table needs both :START_ID and :END_ID")
	case count(roleType) > 1 || count(roleType) == 0 && p.Type == "":
		return p.headerAt.Problemf(`an edge table needs one :TYPE column, or "type: NAME" in niyet.yaml`)
	}
	return nil
}

func (t *layout) space(role string) string { return t.fields[t.roles[role][0]].space }

// text joins the cells of a role, as the import tool does for an ID of several columns.
func (t *layout) text(role string, cells []string) (text string) {
	for _, i := range t.roles[role] {
		text += cells[i]
	}
	return text
}
