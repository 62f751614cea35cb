package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/project"
)

// phrases is what an asker is told, in one language.
type phrases struct {
	comma, semicolon, or, space, number                       string
	offTopic, unsure, tryAsking, noQuery, nothing, nothingFor string
	which, whichAs, forExample                                string
	unknownValue, unknownName, didYouMean                     string
	notANumber, several, oneAtATime, spare                    string
	notAValue, tooLong                                        string
	// valueTypes names project.ValueTypes, in their order. English needs none.
	valueTypes string
}

var phrasesByLanguage = map[string]*phrases{
	"en": {
		comma: ", ", semicolon: "; ", or: " or ", number: "number", space: " ",
		offTopic: "I can't answer that.", unsure: "I'm not sure what you are asking.", tryAsking: "Try a question like “%s”", noQuery: "I read that as %s, which has no query.",
		nothing: "The graph has nothing on that.", nothingFor: "The graph has nothing on that for %s.",
		which: "Which %s do you mean?", whichAs: "Which %s do you mean for “%s”?", forExample: "For example: %s.",
		unknownValue: "I know no %[2]s called “%[1]s”.", unknownName: "I don't know “%s”.", didYouMean: "Did you mean %s?",
		notAValue: "I can't read “%s” as a valid %s.", tooLong: "“%s” is a stretch of time. Please name one %s.",
		notANumber: "I can't read “%s” as a number. Please write it in digits.",
		several:    "“%s” has several meanings. Do you mean %s?", oneAtATime: "I can take one %s at a time. Do you mean %s?",
		spare: "I can't take “%s” into account in that question. Please ask without it, or in other words.",
	},
	"zh": {
		comma: "、", semicolon: "；", or: "还是", number: "数字",
		offTopic: "这个问题我回答不了。", unsure: "我不确定您想问什么。", tryAsking: "可以这样问：“%s”", noQuery: "这个问题属于%s，但它没有对应的查询。",
		nothing: "图谱中没有相关记录。", nothingFor: "图谱中没有%s的相关记录。",
		which: "请问是哪个%s？", whichAs: "请问“%[2]s”是哪个%[1]s？", forExample: "例如：%s。",
		unknownValue: "没有找到名为“%s”的%s。", unknownName: "没有找到“%s”。", didYouMean: "您是指%s？",
		notAValue: "“%s”不是有效的%s。", tooLong: "“%s”是一段时间，请给出具体的%s。",
		valueTypes: "日期,时间,日期和时间,时长,金额,年龄,序号",
		notANumber: "无法识别数字“%s”，请用阿拉伯数字。",
		several:    "“%s”有多个含义，您是指%s？", oneAtATime: "一次只能查询一个%s，您是指%s？",
		spare: "这类问题无法按“%s”查询，请去掉它或换一种问法。",
	},
	"tr": {
		comma: ", ", semicolon: "; ", or: " veya ", number: "sayı", space: " ",
		offTopic: "Bunu yanıtlayamıyorum.", unsure: "Ne sorduğunuzdan emin değilim.", tryAsking: "Şöyle sorabilirsiniz: “%s”", noQuery: "Bunu %s olarak anladım, ama bunun bir sorgusu yok.",
		nothing: "Bu konuda kayıt yok.", nothingFor: "%s için bu konuda kayıt yok.",
		which: "Hangi %s?", whichAs: "“%[2]s” için hangi %[1]s?", forExample: "Örneğin: %s.",
		unknownValue: "“%s” adında bir %s bilmiyorum.", unknownName: "“%s” adını bilmiyorum.", didYouMean: "Şunu mu demek istediniz: %s?",
		notAValue: "“%s” geçerli bir %s değil.", tooLong: "“%s” bir zaman aralığı. Lütfen tek bir %s belirtin.",
		valueTypes: "tarih,saat,tarih ve saat,süre,tutar,yaş,sıra",
		notANumber: "“%s” sayısını okuyamadım. Lütfen rakamla yazın.",
		several:    "“%s” birden çok anlama geliyor. Hangisi: %s?", oneAtATime: "Her seferinde tek bir %s sorabilirsiniz. Hangisi: %s?",
		spare: "Bu soruda “%s” bilgisini kullanamıyorum. Lütfen onsuz ya da başka türlü sorun.",
	},
}

func phrasesOf(language string) *phrases {
	if p := phrasesByLanguage[language]; p != nil {
		return p
	}
	return phrasesByLanguage["en"]
}

func (p *phrases) spoken(identifier string) string {
	if identifier == project.NumberType {
		return p.number
	}
	if i := slices.Index(project.ValueTypes, identifier); i >= 0 && p.valueTypes != "" {
		return strings.Split(p.valueTypes, ",")[i]
	}
	return strings.ReplaceAll(identifier, "_", " ")
}

func (p *phrases) either(values []any) string {
	last := len(values) - 1
	if last == 0 {
		return Written(values[0], p.comma)
	}
	return Written(values[:last], p.comma) + p.or + Written(values[last], p.comma)
}

func (p *phrases) withSample(sentence, sample string) string {
	if sample == "" {
		return sentence
	}
	return sentence + p.space + fmt.Sprintf(p.tryAsking, sample)
}

func (p *phrases) withExamples(sentence string, examples []any) string {
	if len(examples) == 0 {
		return sentence
	}
	return sentence + p.space + fmt.Sprintf(p.forExample, Written(examples, p.comma))
}

func (p *phrases) missing(slot project.Slot, examples []any) string {
	if slot.Name == slot.Type || strings.HasPrefix(slot.Name, "ENT") {
		return p.withExamples(fmt.Sprintf(p.which, p.spoken(slot.Type)), examples)
	}
	return p.withExamples(fmt.Sprintf(p.whichAs, p.spoken(slot.Type), p.spoken(slot.Name)), examples)
}

func (p *phrases) unknown(name, slotType string, candidates []any, close bool) string {
	if slotType == project.NumberType {
		return fmt.Sprintf(p.notANumber, name)
	}
	sentence := fmt.Sprintf(p.unknownValue, name, p.spoken(slotType))
	if close {
		return sentence + p.space + fmt.Sprintf(p.didYouMean, p.either(candidates))
	}
	return p.withExamples(sentence, candidates)
}

func (p *phrases) empty(slots []project.Slot, parameters map[string]any) string {
	if len(slots) == 0 {
		return p.nothing
	}
	var values []any
	for _, slot := range slots {
		values = append(values, parameters[slot.Name])
	}
	return fmt.Sprintf(p.nothingFor, Written(values, p.comma))
}
