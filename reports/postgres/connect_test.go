package postgres

import (
	"fmt"
	"strings"
	"testing"
)

func TestAMalformedConnectionIsRefusedWithoutQuotingIt(t *testing.T) {
	for _, text := range []string{
		"postgres://ann:hunter2@db:port/school",
		"postgres://ann:hunter2%zz@db/school",
		"postgres://ann:hunter2",
		"postgres://ann:a@hunter2@db/school",
		"postgres://ann:12/hunter2@db/school",
		"postgresql://ann:12?hunter2=x@db/school",
		"postgres://[db/school?password=hunter2",
		"postgres:/ann:hunter2@db/school",
		"mysql://ann:hunter2@db/school",
		"host=db password = 'hunter2",
		"host=db password=a hunter2",
		"host=db sslmode=hunter2",
	} {
		if _, err := ParseConnection(text); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got the error %v", text, err)
		}
	}
}

func TestTheConnectionAddsToTheVariables(t *testing.T) {
	t.Setenv("PGSERVICE", "")
	t.Setenv("PGUSER", "ann")
	t.Setenv("PGDATABASE", "other")
	config, err := ParseConnection("postgres://:a%40b@db:6000/school")
	must(t, err)
	if got := fmt.Sprint(config.User, " ", config.Password, " ", config.Database); got != "ann a@b school" {
		t.Errorf("got %s", got)
	}
	t.Setenv("PGPORT", "many")
	if _, err := ParseConnection(""); fmt.Sprint(err) != "the PG variables: invalid port" {
		t.Errorf("got the error %v", err)
	}
}

func TestARefusalIsExplainedWithoutQuotingTheSettings(t *testing.T) {
	f := newFixture(t)
	for setting, want := range map[string]string{
		"password=hunter2":                   "the user or the password is wrong",
		"dbname=hunter2":                     "the database does not exist",
		"hunter2=x":                          "does not know one of the connection's options",
		"host='" + t.TempDir() + "/hunter2'": "and that the server is running",
	} {
		config, err := ParseConnection(f.database.Connection() + " " + setting)
		must(t, err)
		_, err = connect(t.Context(), config)
		if message := fmt.Sprint(err); !strings.Contains(message, want) || strings.Contains(message, "hunter2") {
			t.Errorf("%s: got the error %v", setting, err)
		}
	}
}
