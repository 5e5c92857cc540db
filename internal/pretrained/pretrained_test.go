package pretrained

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// hub serves two small files in place of the model's, and counts its requests.
func hub(t *testing.T, served map[string]string) (address string, requests *int) {
	pinned := files
	t.Cleanup(func() { files = pinned })
	files, requests = nil, new(int)
	for _, name := range []string{"first", "second"} {
		files = append(files, file{"encoder/" + name, "owner/model", len(name), fmt.Sprintf("%x", sha256.Sum256([]byte(name)))})
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, isServed := served[filepath.Base(r.URL.Path)]
		if *requests++; !isServed {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, content)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func TestOnlyAWholeAndTrueModelIsKeptOrUsed(t *testing.T) {
	served, root := map[string]string{"first": "first"}, t.TempDir()
	address, requests := hub(t, served)
	folder := filepath.Join(root, "model")
	fetch := func(wantRequests int, wantError string) {
		t.Helper()
		*requests = 0
		_, err := Fetch(t.Context(), address, folder, func(int, int) {})
		if *requests != wantRequests || (err == nil) != (wantError == "") || !strings.Contains(fmt.Sprint(err), wantError) {
			t.Fatalf("%d requests and the error %v; want %d and %q", *requests, err, wantRequests, wantError)
		}
	}
	fetch(2, "404 Not Found")
	served["second"] = "secont"
	fetch(1, "wrong checksum")
	if _, err := os.Stat(folder); err == nil {
		t.Error("half a model is in place")
	}
	served["second"] = "second"
	fetch(1, "")
	fetch(0, "")

	for damage, want := range map[string]string{"firzt": "checksum is wrong", "": "does not have 5 bytes"} {
		if err := os.WriteFile(filepath.Join(folder, "encoder/first"), []byte(damage), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(root, "model"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	fetch(1, "")
	if contents, err := Open(root, "model"); err != nil || string(contents["encoder/first"]) != "first" {
		t.Errorf("got %q and %v", contents, err)
	}
}

func TestOnlyAFolderThatIsNamedMustBeThere(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for setting, isError := range map[string]bool{Auto: false, None: false, "elsewhere": true} {
		if contents, err := Open(t.TempDir(), setting); contents != nil || (err != nil) != isError {
			t.Errorf("%s gives %v and %v", setting, contents, err)
		}
	}
}
