package version

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"
)

func TestABuildSaysWhatItKnows(t *testing.T) {
	stamped := func(version, modified string) debug.BuildInfo {
		return debug.BuildInfo{
			Main:     debug.Module{Version: version},
			Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}, {Key: "vcs.modified", Value: modified}},
		}
	}
	for want, info := range map[string]debug.BuildInfo{
		"v1.0.0, commit abc":                                                 stamped("v1.0.0", "false"),
		"development, commit abc with local changes":                         stamped("(devel)", "true"),
		"development, commit unknown (built without version control stamps)": {Main: debug.Module{Version: "(devel)"}},
	} {
		if got := stampedByGo(&info).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestIdentityFollowsTheCode(t *testing.T) {
	one, other := filepath.Join(t.TempDir(), "one"), filepath.Join(t.TempDir(), "another")
	for _, program := range []string{one, other} {
		if err := os.WriteFile(program, []byte(program), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		a, b   build
		isSame bool
	}{
		{build{commit: "abc"}, build{commit: "abc"}, true},
		{build{commit: "abc"}, build{commit: "def"}, false},
		{build{commit: "abc", isModified: true}, build{commit: "abc", isModified: true}, false},
		{build{}, build{}, false},
	} {
		if isSame := c.a.identity(one) == c.b.identity(other); isSame != c.isSame {
			t.Errorf("%v and %v: the same is %v", c.a, c.b, isSame)
		}
	}
}
