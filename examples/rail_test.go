package examples_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/project"
)

func TestRailAnswers(t *testing.T) {
	// Each question has its status and, if it is answered, its rows.
	for folder, questions := range map[string]map[string]string{
		"rail/en": {
			"What does the fire brigade do in Corvale?":                "answered [[searches tunnels and handles dangerous goods]]",
			"How soon must a Level I event be reported in Aldermouth?": "answered [[10]]",
			"How soon must a level 2 event be reported in Aldermouth?": "answered [[20]]",
			"Which incidents lasted more than eight hundred minutes?":  "answered [[2023-08-20 Fire on Aldermouth Line 2 817]]",
			"What has happened on Line 7 in Wrenfield?":                "empty []",
			"What has happened on Line 9 in Brightwick?":               "unknown_value []",
		},
		"rail/zh": {
			"岚港消防队的职责是什么？":      "answered [[负责隧道搜救和危险品处置]]",
			"澜川一级事件要在多长时间内上报？":  "answered [[10]]",
			"澜川市2级事件要在多长时间内上报？": "answered [[20]]",
			"哪些事故持续了八百分钟以上？":    "answered [[2023-08-20 澜川2号线火灾 817]]",
			"沐原7号线发生过哪些事故？":     "empty []",
			"栖州9号线发生过哪些事故？":     "unknown_value []",
		},
	} {
		t.Run(folder, func(t *testing.T) {
			data, err := niyet.Read([]string{folder}, niyet.ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			model, err := niyet.Train(t.Context(), data, niyet.TrainOptions{Warn: func(p niyet.Problem) { t.Error(p) }})
			if err != nil {
				t.Fatal(err)
			}
			defer model.Close()
			for question, want := range questions {
				reply, err := model.Ask(t.Context(), question)
				if got := fmt.Sprint(reply.Answer.Status, " ", reply.Answer.Rows); err != nil || got != want {
					t.Errorf("%s gave %s, %v; want %s", question, got, err, want)
				}
			}
		})
	}
}

func TestRailHoldsOutTemplatesOfEveryIntent(t *testing.T) {
	for _, folder := range []string{"rail/en", "rail/zh"} {
		trained, err := project.Read(folder+"/niyet.yaml", "")
		if err != nil {
			t.Fatal(err)
		}
		heldOut, err := project.Read(folder+"/niyet.test.yaml", "")
		if err != nil {
			t.Fatal(err)
		}
		if len(heldOut.Questions) != len(trained.Questions) {
			t.Fatalf("%s tests %d of %d intents", folder, len(heldOut.Questions), len(trained.Questions))
		}
		for i, question := range heldOut.Questions {
			if question.Intent != trained.Questions[i].Intent {
				t.Errorf("%s tests %s in the place of %s", folder, question.Intent, trained.Questions[i].Intent)
			}
			for _, template := range question.Templates {
				if slices.ContainsFunc(trained.Questions[i].Templates, func(other project.Template) bool { return other.Text == template.Text }) {
					t.Errorf("%s trains on the test template %s", folder, template.Text)
				}
			}
		}
	}
}
