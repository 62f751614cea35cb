package hub

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestVariablesOverrideEachOther(t *testing.T) {
	clearEnvironment(t)
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	write(t, filepath.Join(home, "hf", "token"), []byte("stored\r\n"))
	write(t, filepath.Join(home, "elsewhere"), []byte("moved"))
	for _, step := range []struct{ name, value, cache, token string }{
		{"HF_HUB_ETAG_TIMEOUT", "1e30", ".cache/huggingface/hub", ""},
		{"XDG_CACHE_HOME", filepath.Join(home, "xdg"), "xdg/huggingface/hub", ""},
		{"HF_HOME", "~/hf", "hf/hub", "stored"},
		{"HUGGINGFACE_HUB_CACHE", "~/old", "old", "stored"},
		{"HF_HUB_CACHE", "~/new", "new", "stored"},
		{"HF_TOKEN_PATH", "~/elsewhere", "new", "moved"},
		{"HUGGING_FACE_HUB_TOKEN", "older", "new", "older"},
		{"HF_TOKEN", " newer\n", "new", "newer"},
		{"HF_HUB_DISABLE_IMPLICIT_TOKEN", "yes", "new", ""},
	} {
		t.Setenv(step.name, step.value)
		e, err := readEnvironment()
		if err != nil || e.cache != filepath.Join(home, step.cache) || e.token != step.token || e.headTimeout < defaultTimeout {
			t.Errorf("after %s got %+v (%v), want the cache %s and the token %q", step.name, e, err, step.cache, step.token)
		}
	}
}

func TestBadVariables(t *testing.T) {
	for name, value := range map[string]string{
		"HF_ENDPOINT": "mirror.example", "HF_HUB_ETAG_TIMEOUT": "30s", "HF_HUB_DOWNLOAD_TIMEOUT": "0", "HF_TOKEN": token + "\n" + token,
	} {
		clearEnvironment(t)
		t.Setenv("HF_HOME", t.TempDir())
		t.Setenv(name, value)
		if _, err := readEnvironment(); err == nil || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), token) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestParseName(t *testing.T) {
	for text, want := range map[string]Model{
		"bert-base-chinese": {"bert-base-chinese", ""},
		"O_1/m-v1.5@v2":     {"O_1/m-v1.5", "v2"},
		"o/m@refs/pr/1":     {"o/m", "refs/pr/1"},
	} {
		if got, ok := ParseName(text); !ok || got != want {
			t.Errorf("%q gave %+v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "./m", "../m", "/m", "~/m", "o/m/", "a/b/c", `C:\m`, "o/模型", "o--m", "o/m@", "o/m@../x", "https://hub.example/o/m"} {
		if got, ok := ParseName(text); ok {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}
