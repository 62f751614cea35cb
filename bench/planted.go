package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// A plantedLanguage holds the model-written words of texts whose keywords are known. Each list starts with its commonest.
type plantedLanguage struct {
	// keywords holds a list for each of plantedIntents.
	keywords []string
	fillers  string
	space    string
	name     func(generator) string
}

var plantedIntents = []string{"treatment", "diagnosis", "cause", "harm", "diet", "cost"}

const (
	plantedNames = 3000
	// distractorRate is the chance that a text with several keywords also gets one of another intent.
	distractorRate = 0.2
	// mislabelRate is the chance that a text's intent is drawn anew.
	mislabelRate = 0.03
)

var plantedEnglish = plantedLanguage{
	keywords: []string{
		"treat cure remedy therapy heal relieve surgery medication prescribe ointment",
		"diagnose symptom identify detect screening biopsy confirm scan examination indicate",
		"why cause reason trigger origin inherited source provoke contagious stems",
		"dangerous risk harmful fatal complication damage worsen toxic relapse consequence",
		"eat diet food drink meal fruit vegetables nutrition spicy recipe",
		"cost price fee expensive insurance afford bill refund cheap payment",
	},
	fillers: `the i a my is and it to of have in for this that with on has been was me what can do about but so at after now he she we
		doctor please days since very also still some when night week time cough fever child just really last little old years again
		morning throat today had feel often mother hospital cold know nose before thanks months help chest two three hello baby there
		much always father head home sometimes yesterday went said started lately work sleep tired back winter bit son daughter
		evening left right school clinic seems quite already almost around maybe husband wife friend weather walking stairs office
		asthma flu lungs breath voice ears skin stomach weekend spring summer autumn trip town nurse visit question anyone wondering
		neighbour holiday running window upstairs garden train afternoon sister brother uncle teacher twice slightly suddenly usually`,
	space: " ",
	name:  generator.inventWord,
}

var plantedChinese = plantedLanguage{
	keywords: []string{
		"治疗 治好 疗法 手术 根治 缓解 偏方 用药 医治 处方",
		"诊断 症状 确诊 化验 判断 征兆 筛查 鉴别 体检 迹象",
		"为什么 原因 引起 导致 病因 诱发 造成 遗传 起因 根源",
		"危险 后果 危害 副作用 风险 致命 恶化 并发症 复发 损伤",
		"饮食 食物 忌口 水果 蔬菜 营养 食谱 辛辣 海鲜 喝酒",
		"费用 价格 医保 报销 收费 便宜 花费 昂贵 价钱 账单",
	},
	fillers: `的 我 了 ， 是 有 吗 在 也 都 就 和 还 请问 医生 最近 现在 一直 孩子 咳嗽 感觉 有点 这个 已经 晚上 今天 发烧 时候 但是 然后
		医院 感冒 宝宝 嗓子 可以 没有 一下 知道 谢谢 早上 昨天 开始 经常 妈妈 鼻子 胸口 你好 之前 以后 几天 两个 总是 爸爸 头疼 家里 有时
		上班 睡觉 疲劳 冬天 儿子 女儿 左边 右边 学校 诊所 好像 比较 大概 可能 老公 妻子 朋友 天气 走路 楼梯 办公室 哮喘 流感 肺部 呼吸 声音
		耳朵 皮肤 肚子 周末 春天 夏天 秋天 出差 县城 护士 问题 大家 邻居 假期 跑步 窗户 楼上 公园 火车 下午 姐姐 哥哥 叔叔 老师 两次 稍微 突然 平时`,
	name: func(g generator) string {
		surnames, given := []rune("王李张刘陈杨赵黄周吴徐孙胡朱何郭林罗郑梁"), []rune("伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞刚桂英华玉萍红玲芬燕彬")
		return string([]rune{surnames[g.IntN(len(surnames))], given[g.IntN(len(given))], given[g.IntN(len(given))]})
	},
}

// read draws each split with a seed of its own.
func (l plantedLanguage) read(context.Context, string) (splits, error) {
	return splits{"train": l.examples(4000, 1), "valid": l.examples(1000, 2), "test": l.examples(1000, 3)}, nil
}

// examples marks every planted keyword, a distractor too: it is still a keyword of its own intent.
func (l plantedLanguage) examples(n int, seed uint64) []nlu.Example {
	fillers, namer := strings.Fields(l.fillers), newGenerator()
	for range plantedNames {
		fillers = append(fillers, l.name(namer))
	}
	g := rand.New(rand.NewPCG(seed, 2))
	filler, intent := zipf(g, len(fillers)), zipf(g, len(plantedIntents))
	keyword := func(intent int) string {
		words := strings.Fields(l.keywords[intent])
		return words[zipf(g, len(words))()]
	}
	examples := make([]nlu.Example, n)
	for i := range examples {
		class := intent()
		var planted []string
		for range 1 + zipf(g, 3)() {
			planted = append(planted, keyword(class))
		}
		if len(planted) > 1 && g.Float64() < distractorRate {
			planted = append(planted, keyword((class+1+g.IntN(len(plantedIntents)-1))%len(plantedIntents)))
		}
		words := slices.Clone(planted)
		for range 5 + g.IntN(14) {
			words = append(words, fillers[filler()])
		}
		g.Shuffle(len(words), func(a, b int) { words[a], words[b] = words[b], words[a] })
		if g.Float64() < mislabelRate {
			class = intent()
		}
		examples[i] = nlu.Example{Text: strings.Join(words, l.space), Intent: plantedIntents[class]}
		start := 0
		for _, word := range words {
			end := start + utf8.RuneCountInString(word)
			if slices.Contains(planted, word) {
				examples[i].Keywords = append(examples[i].Keywords, nlu.Keyword{Text: word, Start: start, End: end})
			}
			start = end + len(l.space)
		}
	}
	return examples
}

// zipf draws numbers below n, each with a chance of about one over its rank.
func zipf(g *rand.Rand, n int) func() int {
	draws := rand.NewZipf(g, 1.1, 1, uint64(n-1))
	return func() int { return int(draws.Uint64()) }
}
