package reports_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"tracebook/internal/job/jobtest"
)

type object = map[string]any

// browser is a headless browser, driven by the W3C's WebDriver protocol, which both Chromium and Firefox speak.
type browser struct{ session, downloads string }

// inEachBrowser runs a test in each browser whose driver is on PATH.
func inEachBrowser(t *testing.T, test func(*testing.T, browser)) {
	for name, driver := range map[string]string{"Chromium": "chromedriver", "Firefox": "geckodriver"} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(driver); err != nil {
				t.Skipf("%s is not on PATH, so the pages are not tested in %s", driver, name)
			}
			test(t, startBrowser(t, driver))
		})
	}
}

func startBrowser(t *testing.T, driver string) browser {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	jobtest.Must(t, err)
	address := listener.Addr().(*net.TCPAddr)
	jobtest.Must(t, listener.Close())
	command := exec.Command(driver, fmt.Sprint("--port=", address.Port))
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	b := browser{"http://" + address.String(), t.TempDir()}
	jobtest.Must(t, command.Start())
	t.Cleanup(func() { _, _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL), command.Wait() })
	await(t, driver+" to listen", func() bool {
		connection, err := net.Dial("tcp", address.String())
		return err == nil && connection.Close() == nil
	})
	options := map[string]object{
		"chromedriver": {"goog:chromeOptions": object{
			"args":  []string{"--headless", "--no-sandbox", "--disable-gpu", "--disable-component-update"},
			"prefs": object{"download.default_directory": b.downloads},
		}},
		"geckodriver": {"moz:firefoxOptions": object{
			"args":  []string{"-headless"},
			"prefs": object{"browser.download.folderList": 2, "browser.download.dir": b.downloads},
		}},
	}
	var created struct{ SessionID string }
	b.send(t, http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": options[driver]}}, &created)
	b.session += "/session/" + created.SessionID
	t.Cleanup(func() { b.send(t, http.MethodDelete, "", object{}, nil) })
	return b
}

func (b browser) send(t *testing.T, method, path string, parameters object, value any) {
	t.Helper()
	body, err := json.Marshal(parameters)
	jobtest.Must(t, err)
	request, err := http.NewRequest(method, b.session+path, bytes.NewReader(body))
	jobtest.Must(t, err)
	response, err := (&http.Client{Timeout: 3 * time.Minute}).Do(request)
	jobtest.Must(t, err)
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	jobtest.Must(t, json.NewDecoder(response.Body).Decode(&answer))
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %.600s", path, answer.Value)
	} else if value != nil {
		jobtest.Must(t, json.Unmarshal(answer.Value, value))
	}
}

func await(t *testing.T, what string, isDone func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !isDone(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for " + what)
		}
	}
}
