package neo4j_test

// The grammar of generated queries. ‹kind› is an expression or a variable of that kind, and § a fresh variable.
// Expressions are typed and guarded so that none fails: Cypher does not say which rows an expression is evaluated on.
// They also avoid the faults of Neo4j that docs/neo4j.md lists.

var generatedParameters = map[string]any{
	"i": int64(2), "f": 0.5, "s": "北京", "b": true, "none": nil, "limit": int64(3),
	"ints": []any{int64(1), nil, int64(3)}, "texts": []any{"a", "7号线"}, "map": map[string]any{"i": int64(1), "s": "a"},
}

// leaves end the recursion.
var leaves = map[string][]string{
	"int":   {"0", "1", "2", "3", "-1", "0x10", "$i", "$map.i", "$none", "‹element›.i", "‹element›.i", "‹element›.id", "‹element›['i']"},
	"float": {"0.5", "-1.25", "2.0", "1e2", "$f", "‹element›.f", "‹element›.f"},
	"text":  {"''", "'a'", `"b"`, "' Ab '", "'北'", `'\u0130\t\''`, "'12'", "$s", "‹element›.s", "‹element›.s", "‹element›.`s`", "‹element›.absent", "type(‹edge›)"},
	"bool": {"true", "false", "null", "$b", "‹element›.b", "‹element›.b", "(‹node›‹labels›)", "(‹edge›:‹edgeTypes›)",
		"(‹element›.i = ‹count›)", "(‹element›.s = $s)", "(‹element›.id IN [1, 2.0, 3, 5, 8])", "(‹element›.mixed = 1.0)"},
	"ints":  {"[]", "[1, 2, 3]", "[2, null, 2]", "$ints", "‹element›.ints", "‹element›.ints"},
	"texts": {"['a', 'b']", "$texts", "‹element›.texts", "‹element›.texts"},
	"any":   {"null", "‹int›", "‹float›", "‹text›", "‹bool›", "‹element›.mixed", "‹element›.mixed"},
	"map":   {"{}", "$map", "properties(‹element›)", "‹element›{.*}"},

	"count":      {"0", "1", "2", "5", "$limit"},
	"comparison": {"=", "<>", "<", "<=", ">", ">="},
	"label":      {"A", "B", "城市", "`A`"},
	"labels":     {":‹label›", ":‹label›", ":‹label›", ":‹label›", ":‹label›&‹label›", ":‹label›|‹label›", ":!‹label›", ":(A|Absent)&!城市"},
	"types":      {"R", "S", "属于", "R|S", "S|属于|Absent"},
	"edgeTypes":  {"‹types›", "‹types›", "‹types›", "!R"},
	"properties": {"{i: ‹count›}", "{i: 1.0}", "{b: true}", "{b: false, i: $i}", "{s: $s}", "{id: $i}", "{s: $none}", "{ints: []}", "{mixed: 1}"},
	"step":       {"-->", "<--", "--", "-[:‹types›]->", "<-[:‹types›]-", "-[:‹types›*1..2]->", "-[{b: true}]-"},
	"distinct":   {"", "DISTINCT "},
	"quantifier": {"all", "any", "none", "single"},
}

var forms = map[string][]string{
	"int": {
		"(‹int› + ‹int›)", "(‹int› - ‹int› * 2)", "(‹int› / 2)", "(‹int› % 3)", "(‹int› % -2)", "(- ‹int›)", "abs(‹int›)", "sign(‹int›)", "sign(‹float›)",
		"size(‹text›)", "size(‹ints›)", "head(‹ints›)", "last(‹ints›)", "‹ints›[‹int›]", "coalesce(‹int›, ‹int›)",
		"toInteger(‹text›)", "toInteger(‹float› % 1000)", "toInteger(‹bool›)", "reduce(§t = 0, § IN ‹ints› | §t * 2 + §)",
		"CASE WHEN ‹bool› THEN ‹int› WHEN ‹bool› THEN ‹int› END", "CASE ‹int› WHEN 1 THEN ‹int› WHEN ‹int› THEN 7 ELSE ‹int› END",
		"length(‹path›)", "size(‹edges›)", "size(labels(‹node›))", "size(keys(‹element›))", "startNode(‹edge›).id", "endNode(‹edge›).i", "last(nodes(‹path›)).id",
		"COUNT { (‹node›)‹step›() }", "COUNT { MATCH (‹node›)‹step›(§) WHERE §.b RETURN DISTINCT § }", "size([(‹node›)‹step›(§) WHERE §.i > 0 | §.s])",
	},
	"float": {
		"(‹float› + ‹int›)", "(‹float› * 1.5)", "(‹float› - ‹float›)", "(‹int› / 4.0)", "(‹float› % 2)", "(‹int› ^ 2)", "abs(‹float›)",
		"ceil(‹float›)", "floor(‹float›)", "round(‹float›)", "round(‹float›, 1)", "sqrt(abs(‹float›))", "round(exp(‹int› % 3), 3)", "round(log(abs(‹float›) + 1), 3)",
		"toFloat(‹int›)", "toFloat(‹text›)", "coalesce(‹float›, 0.25)",
	},
	"text": {
		"(‹text› + ‹text›)", "('#' + ‹int›)", "toLower(‹text›)", "toUpper(‹text›)", "trim(‹text›)", "ltrim(‹text›)", "rtrim(‹text›)", "reverse(‹text›)",
		"replace(‹text›, 'a', ‹text›)", "substring(‹text›, ‹count›)", "substring(‹text›, ‹count›, ‹count›)", "left(‹text›, ‹count›)", "right(‹text›, ‹count›)",
		"toString(‹int›)", "toString(‹float›)", "toString(‹bool›)", "head(‹texts›)", "‹texts›[-1]", "coalesce(‹text›, 'none')",
		"CASE ‹text› WHEN 'a' THEN 'first' ELSE ‹text› END", "reduce(§t = '', § IN ‹texts› | §t + §)",
	},
	"bool": {
		"(‹int› ‹comparison› ‹int›)", "(‹int› ‹comparison› ‹float›)", "(‹text› ‹comparison› ‹text›)", "(‹any› ‹comparison› ‹any›)", "(‹ints› ‹comparison› ‹ints›)",
		"(‹int› < ‹int› <= ‹int›)", "(‹map› = ‹map›)", "(‹node› = ‹node›)", "(‹edge› <> ‹edge›)", "(id(‹node›) = id(‹node›))", "(elementId(‹node›) = elementId(‹node›))",
		"(‹bool› AND ‹bool›)", "(‹bool› OR ‹bool›)", "(‹bool› XOR ‹bool›)", "(NOT ‹bool›)", "(NOT ‹bool› OR ‹bool› AND ‹bool›)",
		"(‹any› IS NULL)", "(‹element› IS NOT NULL)", "(‹int› IN ‹ints›)", "(‹text› IN ‹texts›)", "('A' IN labels(‹node›))", "('s' IN keys(‹map›))", "(‹node› IN nodes(‹path›))",
		"(‹text› STARTS WITH ‹text›)", "(‹text› ENDS WITH ‹text›)", "(‹text› CONTAINS ‹text›)", "(‹element›.mixed CONTAINS '1')", "(‹text› =~ '(?i)a.*')", `(‹text› =~ '\\d+.线|.')`,
		"isEmpty(‹text›)", "isEmpty(‹ints›)", "toBoolean(‹text›)", "toBoolean(‹int›)",
		"‹quantifier›(§ IN ‹ints› WHERE § ‹comparison› ‹int›)", "‹quantifier›(§ IN nodes(‹path›) WHERE §.b)", "‹quantifier›(§ IN ‹edges› WHERE §.i > 0)",
		"exists((‹node›)‹step›(‹labels›))", "(NOT (‹node›)‹step›(‹node›))", "EXISTS { (‹node›)‹step›(§) WHERE §.i ‹comparison› ‹int› }",
		"EXISTS { MATCH (‹node›)‹step›(§) UNWIND §.ints AS §n WITH §n WHERE §n > 1 RETURN §n }",
	},
	"ints": {
		"[‹int›, ‹int›]", "(‹ints› + ‹ints›)", "[§ IN [0] + ‹int› | toInteger(§)]", "‹ints›[‹int›..]", "‹ints›[..‹int›]", "‹ints›[‹int›..‹int›]", "tail(‹ints›)", "reverse(‹ints› + [])",
		"range(‹count›, 3)", "range(5, ‹count›, -2)", "[§ IN ‹ints› WHERE § > ‹int›]", "[§ IN ‹ints› | § * 2]", "[§ IN nodes(‹path›) | §.id]", "[§ IN relationships(‹path›) | §.id]",
		"[§ IN ‹edges› | §.id]", "COLLECT { MATCH (‹node›)‹step›(§) RETURN §.id ORDER BY §.id LIMIT 3 }",
	},
	"texts": {"[‹text›, ‹text›]", "split(‹text›, ',')", "split(‹text›, ‹text›)", "(‹texts› + ‹texts›)", "[§ IN ‹texts› WHERE § <> 'a' | toUpper(§)]"},
	"map":   {"{a: ‹int›, b: ‹texts›}", "{inner: ‹map›}", "‹element›{.s, .absent, n: ‹int›}"},

	"intAggregate":       {"count(*)", "count(‹distinct›‹any›)", "count(‹distinct›‹element›)", "sum(‹distinct›‹int›)", "min(‹int›)", "max(‹int›)", "size(collect(‹distinct›‹text›))", "(count(*) * 2 + sum(‹int›))"},
	"floatAggregate":     {"round(avg(‹distinct›‹int›) + 0.00001, 3)", "toFloat(sum(‹element›.f))", "min(‹float›)", "max(‹float›)"},
	"textAggregate":      {"min(‹text›)", "max(‹text›)"},
	"unorderedAggregate": {"collect(‹distinct›‹any›)", "collect(‹distinct›‹element›)", "collect(‹map›)", "[min(‹element›.mixed), max(‹element›.mixed), avg(‹float›)]"},

	// Whole queries whose rows are sorted, for what the clauses' generator leaves out.
	"query": {
		"MATCH (a‹labels›) RETURN a.id, a.s ORDER BY a.mixed DESC, a.i + 1, a.id SKIP ‹count›",
		"MATCH (a)‹step›(b) RETURN a.i, count(b) ORDER BY count(b) DESC, a.i LIMIT ‹count›",
		"MATCH (a)‹step›(b ‹properties›) WITH a, b ORDER BY b.s DESC, b.id RETURN a.id, collect(‹distinct›b.s) AS names ORDER BY a.id",
		"MATCH (a‹labels›) WITH DISTINCT a.i AS i, a.b AS b RETURN * ORDER BY b, i DESC",
		"MATCH (a {id: ‹count›}), (b‹labels›) OPTIONAL MATCH p = (a)-[*1..3]->(b) RETURN b.id, min(length(p)) ORDER BY b.id",
		"UNWIND ‹ints› AS n MATCH (a {i: n})‹step›(b) RETURN n, a.id, b.id ORDER BY n, a.id, b.id",
		"MATCH (a)-[r:‹types›]->(b) WITH r MATCH (c)-[r]-(d) RETURN r.id, c.id, d.id ORDER BY r.id, c.id",
		"MATCH (a)‹step›(b) WITH a, collect(b) AS others UNWIND others AS c MATCH (c)‹step›(a) RETURN DISTINCT a.id, c.id ORDER BY a.id, c.id",
		"MATCH (a)-[r WHERE r.i ‹comparison› ‹int›]->(b {i: a.i}) RETURN r ORDER BY r.id",
		"MATCH (a:A:B) WITH a ORDER BY a.id LIMIT ‹count› WHERE a.b RETURN a, 1.0 / a.f ORDER BY a.id",
		"unwind [‹int›, ‹text›, ‹ints›, ‹bool›, 0.125] as v /* any case */ return v order by v // the end",
	},
}
