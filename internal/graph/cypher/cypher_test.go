package cypher

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/niyet-nlu/niyet/internal/graph"
)

const metro = `
CREATE (a:Station:Hub {name: 'Ada', zone: 1, aliases: ['A', 'Island']}), (b:Station {name: 'Bor', zone: 1.0}),
       (c:Station {name: 'Çay', zone: 2}), (d:Station {name: 'Dal'}),
       (red:Line {name: 'Red', km: 12.5}), (seven:线路 {名称: '7号线', km: 30}),
       (a)-[:NEXT {min: 2}]->(b)-[:NEXT {min: 3}]->(c)-[:NEXT {min: 2}]->(a), (d)-[:LOOP]->(d),
       (red)-[:STOPS]->(a), (red)-[:STOPS]->(b), (seven)-[:经过]->(c)`

var metroStore = sync.OnceValue(func() *graph.Store {
	var f fixture
	if err := f.create(metro); err != nil {
		panic(err)
	}
	return f.store()
})

var metroParameters = map[string]any{"name": "Ada", "names": []any{"Bor", "Ada", "Bor", nil}, "n": int64(2), "线": "7号线", "none": nil}

// Rows are joined by "; ", and sorted unless the query ends in an order of its own.
var queries = [][2]string{
	{`MATCH (:Station {name: $name})<-[:STOPS]-(l)-[:STOPS]->(s) RETURN l.name, s.name`, `'Red', 'Bor'`},
	{"match (l:`线路` {名称: $线})-[:经过]->(站) // a comment\n/* another */ return 站.name;", `'Çay'`},
	{`MATCH (s {zone: 1.0}) RETURN s.name`, `'Ada'; 'Bor'`},
	{`MATCH (s) WHERE s.name IN $names RETURN s.name`, `'Ada'; 'Bor'`},
	{`MATCH (s) WHERE s.name IN $none OR s.name = $none RETURN s.name`, ``},
	{`MATCH (s {aliases: ['A', 'Island']}) RETURN s.name`, `'Ada'`},
	{`MATCH (s) WHERE s.aliases IN [1, ['A', 'Island']] RETURN s.name`, `'Ada'`},
	{`MATCH (s:Station) WHERE 'Island' IN s.aliases OR s.zone IS NULL RETURN s.name`, `'Ada'; 'Dal'`},
	{`MATCH (s:Station) WHERE NOT s.zone = 1 RETURN s.name`, `'Çay'`},
	{`MATCH (n:Line|线路) RETURN n.km`, `12.5; 30`},
	{`MATCH (n:Station&!Hub WHERE n.zone < 2) RETURN n.name`, `'Bor'`},
	{`MATCH (n:Nowhere) RETURN count(n), sum(n.x), avg(n.x), min(n.x), collect(n.x)`, `0, 0, null, null, []`},
	{`MATCH (n:Nowhere) RETURN n.x, count(*)`, ``},
	{`MATCH (:Hub)-[r:NEXT|STOPS|NEXT]-(o) RETURN type(r), o.name`, `'NEXT', 'Bor'; 'NEXT', 'Çay'; 'STOPS', 'Red'`},
	{`MATCH (:Hub)-[:!NEXT]-(o) RETURN o.name`, `'Red'`},
	{`MATCH (a)-[:LOOP]-(b) RETURN a.name, b.name`, `'Dal', 'Dal'`},
	{`MATCH (:Hub)-[:NEXT]-()-[:NEXT]-(s) RETURN s.name`, `'Bor'; 'Çay'`},
	{`MATCH (:Hub)-[:NEXT]->(b) MATCH (b)<-[:NEXT]-(s) RETURN s.name`, `'Ada'`},
	{`MATCH (:Hub)-[:NEXT]->(b), (b)<-[:NEXT]-(s) RETURN s.name`, ``},
	{`MATCH ()-[r {min: 3}]->() WITH r MATCH (a)-[r]-(b) RETURN a.name, b.name`, `'Bor', 'Çay'; 'Çay', 'Bor'`},
	{`MATCH (a:Station), (b:Station) WHERE a.zone = b.zone AND a.name < b.name RETURN a.name, b.name`, `'Ada', 'Bor'`},
	{`MATCH (a:Station), (b:Station) WHERE a.zone = b.zone AND a < b RETURN count(*)`, `1`},
	{`MATCH (:Hub)-[r:NEXT*0..9]->(s) RETURN size(r), s.name`, `0, 'Ada'; 1, 'Bor'; 2, 'Çay'; 3, 'Ada'`},
	{`MATCH p = (s)-[r:NEXT*2]->({name: 'Çay'}) RETURN [n IN nodes(p) | n.name], [e IN r | e.min], length(p)`, `['Ada', 'Bor', 'Çay'], [2, 3], 2`},
	{`MATCH (s)-[*2 {min: 2}]->(e) RETURN s.name, e.name`, `'Çay', 'Bor'`},
	{`MATCH p = (:线路)-->() RETURN p`, `<(:线路 {km: 30, 名称: '7号线'})-[:经过 {}]-(:Station {name: 'Çay', zone: 2})>`},
	{`MATCH (s:Station) OPTIONAL MATCH (l:Line)-->(s) WHERE s:Hub RETURN s.name, l.name`, `'Ada', 'Red'; 'Bor', null; 'Dal', null; 'Çay', null`},
	{`OPTIONAL MATCH (n:Nowhere) OPTIONAL MATCH (n)-->(m) RETURN n, m.name, labels(m)`, `null, null, null`},
	{`MATCH (s:Station) WHERE NOT (s)<-[:STOPS]-() AND exists((s)-[:NEXT]->()) RETURN s.name`, `'Çay'`},
	{`MATCH (s:Station) WHERE EXISTS { MATCH (s)-[r]->() WITH sum(r.min) AS t WHERE t > 2 } RETURN s.name`, `'Bor'`},
	{`MATCH (s:Station) RETURN s.name, COUNT { (s)--() } AS degree ORDER BY degree, s.name DESC LIMIT $n`, `'Dal', 1; 'Çay', 3`},
	{`MATCH (l:Line) RETURN COLLECT { MATCH (l)-->(s) RETURN s.name ORDER BY s.name DESC }, [(l)-->(s) WHERE s:Hub | s.name]`, `['Bor', 'Ada'], ['Ada']`},
	{`MATCH (s:Station) RETURN s.name, COLLECT { MATCH (s)-[:NEXT]-(o) RETURN DISTINCT o.name ORDER BY o.name LIMIT 1 }`, `'Ada', ['Bor']; 'Bor', ['Ada']; 'Dal', []; 'Çay', ['Ada']`},
	{`MATCH (l:Line) RETURN l {.name, long: l.km > 10}, l {.*, km: 1} AS m`, `{long: true, name: 'Red'}, {km: 1, name: 'Red'}`},
	{`MATCH (s:Station) RETURN toInteger(s.zone) AS zone, count(*) ORDER BY count(*) DESC, zone`, `1, 2; 2, 1; null, 1`},
	{`MATCH (s:Station) RETURN count(DISTINCT s.zone), count(s.zone), max(s.name), avg(s.zone) > 1.3`, `2, 3, 'Çay', true`},
	{`MATCH (l)-[:STOPS]->(s) RETURN l.km, l.km / count(s)`, `12.5, 6.25`},
	{`MATCH (s:Station) WITH s ORDER BY s.name DESC SKIP 1 LIMIT 2 WHERE s.zone = 1 RETURN collect(s.name)`, `['Bor']`},
	{`MATCH (s:Station) RETURN DISTINCT s.zone > 1 ORDER BY s.zone > 1`, `false; true; null`},
	{`UNWIND [1] AS x RETURN 2 AS a, count(*) AS n LIMIT 2`, `2, 1`},
	{`UNWIND range(1, 1000) AS i RETURN i ORDER BY i % 100 DESC, i SKIP 9 LIMIT 2`, `999; 98`},
	{`UNWIND [null, 2, 'a', 1.5, true, [1], {a: 1}, 0.0 / 0] AS v RETURN v ORDER BY v`, `{a: 1}; [1]; 'a'; true; 1.5; 2; NaN; null`},
	{`MATCH (l:Line) WITH l {.km} RETURN l`, `{km: 12.5}`},
	{`MATCH (s:Station) RETURN s.name AS s ORDER BY s.name DESC OFFSET 2`, `'Bor'; 'Ada'`},
	{`MATCH (s:Station) WHERE s.aliases OR 'Bor' IN s.name RETURN [x IN s.name | x]`, `['Ada']; ['Bor']`},
	{`MATCH (h:Hub), (s) WHERE s.name IN h.name RETURN s.name`, `'Ada'`},
	{`UNWIND [1, 2] AS i RETURN i LIMIT 0`, ``},
	{`RETURN 1 AS a, 2 AS b UNION RETURN 2 AS b, 1 AS a UNION RETURN 3 AS a, 4 AS b`, `1, 2; 3, 4`},
	{`RETURN 1 AS a UNION ALL RETURN 1 AS a`, `1; 1`},
}

var expressions = [][2]string{
	{`[null AND false, null OR true, null XOR true, NOT null, null = null, 1 IN [2, null], null IN []]`, `[false, true, null, null, null, null, false]`},
	{`[1 = 1.0, 9007199254740993 = 9007199254740992.0, 1 < 'a', 1 = '1', [1, null] = [2, 3], 1 < 2 <= 2]`, `[true, false, null, false, false, true]`},
	{`[7 / 2, -7 % 3, 7 / 2.0, 2 ^ 3, -2 ^ 2, 1 + 2 * 3, -9223372036854775808, 0x1F, 1_000]`, `[3, -1, 3.5, 8.0, 4.0, 7, -9223372036854775808, 31, 1000]`},
	{`['a' + 1, 1.5 + 'a', [1] + 2, 0 + [1], [1] + [2], [1] + null]`, `['a1', '1.5a', [1, 2], [0, 1], [1, 2], null]`},
	{`[round(2.5), round(-2.5), round(1.005, 2), round(-1.25, 1), round(-2.5, 0), round(7)]`, `[3.0, -2.0, 1.01, -1.3, -2.0, 7.0]`},
	{`[abs(-2), sign(-0.5), ceil(1.2), floor(-1.2), sqrt(9), exp(0), log(1)]`, `[2, -1, 2.0, -2.0, 3.0, 1.0, 0.0]`},
	{`[toString(1.0), toString(1e7), toString(0.0001), toString(1234567.5), toString(true)]`, `['1.0', '1.0E7', '1.0E-4', '1234567.5', 'true']`},
	{`[toInteger('42'), toInteger('4.9'), toInteger('4x'), toInteger(-4.9), toInteger(' 4'), toInteger('1e2')]`, `[42, 4, null, -4, null, 100]`},
	{`[toFloat('1e2'), toFloat('inf'), toFloat(' 1.5 '), toFloat('1,5'), toBoolean('TRUE'), toBoolean('yes')]`, `[100.0, null, 1.5, null, true, null]`},
	{`[toUpper('ışık ß'), toLower('IĞDIR'), size(toLower('İ')), trim('　a b '), ltrim(' a '), rtrim(' a ')]`, `['IŞIK SS', 'iğdir', 2, 'a b', 'a ', ' a']`},
	{`[size('😀号'), substring('7号线😀', 1, 2), left('号线', 1), right('号线', 1), right('ab', 9), reverse('a😀')]`, `[2, '号线', '号', '线', 'ab', '😀a']`},
	{`[split('a、b、', '、'), split('ab', ''), split('', ','), replace('aXbX', 'X', '-')]`, `[['a', 'b', ''], ['a', 'b'], [''], 'a-b-']`},
	{`['Ada' =~ 'A.', 'Ada' =~ 'A|Ada', 'Çay' =~ '(?iu)ç.*', 'a1' =~ 'a\d', 'Ada' =~ $name + '.*']`, `[false, true, true, true, true]`},
	{`['中' =~ '[\\u4e00-\\u9fa5]', toInteger('４２'), size(trim('\u00a0a ')), nullIf(1, 1), nullIf(1, null)]`, `[true, 42, 2, null, 1]`},
	{`['ab' STARTS WITH 'a', 'ab' ENDS WITH 'a', 'ab' CONTAINS '', $n CONTAINS 'a']`, `[true, false, true, null]`},
	{`['\u00e7\uD83D\uDE00', "it's", 'a\\b']`, `['ç😀', 'it's', 'a\b']`},
	{`[[1, 2, 3][-1], [1][5], [1, 2, 3][1..], [1, 2, 3][..-1], {a: 1}['a'], head([]), last([1, 2]), tail([])]`, `[3, null, [2, 3], [1, 2], 1, null, 2, []]`},
	{`[range(5, 1, -2), range(1, 0), isEmpty(''), keys({a: 1}), coalesce(null, 2, 3)]`, `[[5, 3, 1], [], true, ['a'], 2]`},
	{`[[x IN range(1, 4) WHERE x % 2 = 0 | x * x], reduce(s = '', x IN ['a', 'b'] | s + x)]`, `[[4, 16], 'ab']`},
	{`[any(x IN [null, 1] WHERE x = 1), all(x IN [null, 1] WHERE x = 1), none(x IN [] WHERE true), single(x IN [1, 1] WHERE x = 1)]`, `[true, null, true, false]`},
	{`[CASE $n WHEN 1 THEN 'a' WHEN 2 THEN 'b' END, CASE null WHEN null THEN 1 ELSE 2 END, CASE WHEN null THEN 1 END]`, `['b', 2, null]`},
}

func examples() [][2]string {
	all := slices.Clone(queries)
	for _, e := range expressions {
		all = append(all, [2]string{"RETURN " + e[0], e[1]})
	}
	return all
}

func joinRows(query string, rows [][]any) string {
	lines := notation{}.rows(rows)
	if order := strings.LastIndex(query, "ORDER BY"); order < strings.LastIndex(query, "RETURN") || strings.Contains(query[max(order, 0):], "}") {
		slices.Sort(lines)
	}
	return strings.Join(lines, "; ")
}

func TestRows(t *testing.T) {
	for _, test := range examples() {
		rows, err := run(metroStore(), test[0], metroParameters, ample)
		if got := joinRows(test[0], rows); err != nil || got != test[1] {
			t.Errorf("%s\ngot  %s (%v)\nwant %s", test[0], got, err, test[1])
		}
	}
}

func TestColumnsAndParameters(t *testing.T) {
	q, err := New(metroStore()).Prepare(context.Background(), "MATCH (z), (`a b` {x: $y}) WHERE z.x IN [$`p q`, $y] RETURN *, COUNT( * ), z.名称, 1 AS `x``y`")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := q.Columns(), []string{"a b", "z", "COUNT( * )", "z.名称", "x`y"}; !slices.Equal(got, want) {
		t.Errorf("columns %q, want %q", got, want)
	}
	if got, want := q.Parameters(), []string{"p q", "y"}; !slices.Equal(got, want) {
		t.Errorf("parameters %q, want %q", got, want)
	}
	got := Parameters("CALL f($城市, '$no', \"\\\"$no\", `$no`) // $no\n/* $no */ YIELD a WHERE a != $0 RETURN $城市")
	if want := []string{"0", "城市"}; !slices.Equal(got, want) {
		t.Errorf("parameters %q, want %q", got, want)
	}
}

// Each query marks the place of its fault with ‸.
var refusals = [][2]string{
	{`‸`, "expected MATCH"},
	{`MATCH (n)‸`, "RETURN"},
	{"MATCH (站)\r\n  WHERE 站.名 = '😀' ‸SET 站.x = 1", "queries only read"},
	{`MATCH (n) RETURN n ‸DELETE n`, "queries only read"},
	{`‸CALL db.labels()`, "use Neo4j"},
	{`RETURN 1; ‸RETURN 2`, "the end of the query"},
	{`MATCH (a)-[‸*]->(b) RETURN b`, "upper bound"},
	{`MATCH (a)-[:T‸*2..]->(b) RETURN b`, "upper bound"},
	{`MATCH (a)-->‸{1,3}(b) RETURN b`, "*1..3"},
	{`MATCH p = ‸shortestPath((a)-[*..3]-(b)) RETURN p`, "ORDER BY length(p)"},
	{`RETURN ‸lenght('a')`, "length"},
	{`RETURN ‸apoc.text.join([], '')`, "apoc.text.join is not supported"},
	{`RETURN ‸left('a')`, "a string, then an integer"},
	{`MATCH (n) WITH n.name AS name RETURN ‸n`, "the variables here are name"},
	{`MATCH (n {name: ‸city}) RETURN n`, "not defined"},
	{`MATCH (n) WHERE ‸count(n) > 1 RETURN n`, "give it a name in WITH"},
	{`MATCH (n) RETURN ‸n.x + count(*)`, "no single value"},
	{`MATCH (n) RETURN DISTINCT n.x ORDER BY ‸n.y`, "no single value"},
	{`MATCH (n) WITH ‸n.x RETURN 1`, "add AS"},
	{`MATCH (n) RETURN n.x, ‸n.x`, "two columns"},
	{`MATCH (n) WHERE (n)-->(‸m) RETURN n`, "EXISTS"},
	{`MATCH (n) RETURN size(‸(n)-->())`, "COUNT {"},
	{`MATCH (n) WHERE ‸exists(n.x) RETURN n`, "IS NOT NULL"},
	{`MATCH (n)-[‸n]->() RETURN n`, "expected a relationship, found a node"},
	{`MATCH (n) RETURN n LIMIT ‸n.x`, "uses no variable"},
	{`MATCH (n) WHERE n.x IN ‸'a' RETURN n`, "expected a list"},
	{`MATCH (n) WHERE EXISTS { WITH ‸1 AS n RETURN n } RETURN n`, "choose another name"},
	{`MATCH (n)-[:‸!A*1..2]-() RETURN n`, "joined by |"},
	{`RETURN 1 AS a ‸UNION RETURN 1 AS b`, "same columns"},
	{`MATCH (n) WHERE n.x ‸!= 1 RETURN n`, "write <>"},
	{`MATCH (n) WHERE n.x ‸NOT IN [1] RETURN n`, "NOT x IN"},
	{`MATCH (n‸：城市) RETURN n`, `type ":"`},
	{`RETURN ‸“a”`, "curly quote"},
	{`MATCH (n:‸7号线) RETURN n`, "backticks"},
	{`RETURN ‸'a`, "never ends"},
	{`RETURN 1 ‸/* a`, "never ends"},
	{`RETURN ‸9223372036854775808`, "too large"},
	{`RETURN 'a' =~ ‸'(?=a)'`, "look-around"},
	{`RETURN ` + strings.Repeat("(", maxDepth) + "‸(1", "nests"},
	{strings.Repeat("WITH 1 AS a ", maxClauses) + "‸RETURN a", "clauses"},
	{"‸RETURN '" + strings.Repeat("a", maxQueryBytes) + "'", "64 KiB"},
}

var runFaults = [][2]string{
	{`RETURN 1 ‸/ ($n - 2)`, "division by zero"},
	{`RETURN 9223372036854775807 ‸+ $n`, "64-bit"},
	{`MATCH (s:Hub) RETURN toLower(‸s.zone)`, "toString()"},
	{`MATCH (s:Hub) RETURN ‸sum(s.name)`, "toInteger()"},
	{`MATCH (s:Hub) WHERE ‸s.name RETURN s`, "expected a boolean"},
	{`MATCH (s:Hub) RETURN CASE WHEN ‸s.name THEN 1 END`, "expected a boolean"},
	{`RETURN ‸toInteger('99999999999999999999')`, "64-bit"},
	{`RETURN 1 LIMIT ‸$none`, "LIMIT"},
}

func TestFaultsNameTheirPlaceAndRemedy(t *testing.T) {
	for i, test := range slices.Concat(refusals, runFaults) {
		before, after, _ := strings.Cut(test[0], "‸")
		q, err := New(metroStore()).Prepare(context.Background(), before+after)
		if i >= len(refusals) && err == nil {
			_, err = q.Run(context.Background(), metroParameters, ample)
		}
		lines := strings.Split(before, "\n")
		line, column := len(lines), len([]rune(lines[len(lines)-1]))+1
		if fault, ok := errors.AsType[*graph.QueryError](err); !ok || fault.Line != line || fault.Column != column || !strings.Contains(fault.Message, test[1]) {
			t.Errorf("%.200s\ngot %v\nwant line %d, column %d and %q", test[0], err, line, column, test[1])
		}
	}
}

func TestBadParameters(t *testing.T) {
	cycle := []any{nil}
	cycle[0] = cycle
	for want, parameters := range map[string]map[string]any{"needs a value for $p": nil, "int64": {"p": []any{1}}, "nests": {"p": cycle}} {
		if _, err := run(metroStore(), "RETURN $p", parameters, ample); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestResultsAreTheCallersOwn(t *testing.T) {
	q, err := New(metroStore()).Prepare(context.Background(), "MATCH (s {name: 'Ada'}) RETURN s.aliases, s, properties(s)")
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			rows, _ := q.Run(context.Background(), nil, ample)
			for _, list := range []any{rows[0][0], rows[0][1].(graph.Node).Properties["aliases"], rows[0][2].(map[string]any)["aliases"]} {
				if first := &list.([]any)[0]; *first == "A" {
					*first = "changed"
				} else {
					t.Error("one result's change shows in another")
				}
			}
		})
	}
	group.Wait()
}

// FuzzQuery checks that any text gives rows or an error, and that a refusal points into the text.
func FuzzQuery(f *testing.F) {
	for _, test := range slices.Concat(examples(), refusals, runFaults) {
		if len(test[0]) < 500 {
			f.Add(strings.Replace(test[0], "‸", "", 1))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		q, err := New(metroStore()).Prepare(context.Background(), text)
		if err != nil {
			fault, lines := err.(*graph.QueryError), strings.Split(text, "\n")
			if fault.Line > len(lines) || fault.Column > len([]rune(lines[fault.Line-1]))+1 {
				t.Fatalf("%v lies outside the text", err)
			}
			return
		}
		rows, _ := q.Run(context.Background(), metroParameters, graph.Limits{Rows: 100})
		for _, row := range rows {
			if len(row) != len(q.Columns()) {
				t.Fatalf("row %v for columns %q", row, q.Columns())
			}
		}
	})
}
