package postgres

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const connectTimeout = 30 * time.Second // unless the user sets one

// strayAt finds a URL whose password may hold a bare @, / or ?. Part of it would be sent out as a host or a database.
var strayAt = regexp.MustCompile(`(?s)^postgres(ql)?://.*[@/?].*@`)

// ParseConnection reads a URL or libpq's key=value pairs, and takes what they omit from libpq's variables and files.
// Its errors quote nothing of the text, since a password can be anywhere in a malformed one.
func ParseConnection(text string) (*pgx.ConnConfig, error) {
	if strayAt.MatchString(text) {
		return nil, errors.New("the connection URL is ambiguous; in a value, write @ as %40, / as %2F and ? as %3F")
	}
	config, err := pgx.ParseConfig(text)
	if err != nil && text == "" {
		return nil, fmt.Errorf("the PG variables: %s", strings.TrimPrefix(err.Error(), "cannot parse ``: "))
	} else if err != nil {
		return nil, errors.New("the connection settings are malformed, or name a file or service that cannot be read; " +
			"expected postgres://USER@HOST:PORT/DATABASE or 'host=HOST dbname=DATABASE'")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "tracebook")
	config.DefaultQueryExecMode = pgx.QueryExecModeDescribeExec // leaves no prepared statement on a pooled connection
	return config, nil
}

func connect(ctx context.Context, config *pgx.ConnConfig) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("cannot connect to PostgreSQL: %s", whyNotConnected(err)))
	}
	if encoding := conn.PgConn().ParameterStatus("server_encoding"); encoding != "UTF8" && encoding != "SQL_ASCII" {
		disconnect(ctx, conn)
		return nil, fmt.Errorf("the database's encoding is %s, which cannot hold all text; export to one in UTF8", encoding)
	}
	return conn, nil
}

// disconnect rolls back what is not committed. After an interruption it lets the driver cancel the running statement,
// which would otherwise keep its locks.
func disconnect(ctx context.Context, conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	_ = conn.Close(ctx) // the server rolls back however the connection ends
	select {
	case <-conn.PgConn().CleanupDone():
	case <-ctx.Done():
	}
}

var refusals = map[string]string{
	"28P01": "the user or the password is wrong; check PGUSER, and PGPASSWORD or ~/.pgpass",
	"28000": "the server does not admit this user from here; check PGUSER, PGSSLMODE and the server's pg_hba.conf",
	"3D000": "the database does not exist; check PGDATABASE",
	"42501": "the user may not connect to this database",
	"42704": "the server does not know one of the connection's options",
	"53300": "the server has too many connections",
	"57P03": "the server is starting or stopping",
}

// whyNotConnected stands in for the driver's message. That quotes the user, host and database, where a slip of the
// hand can put a password.
func whyNotConnected(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return cmp.Or(refusals[refusal.Code], "the server refused, with SQLSTATE "+refusal.Code)
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "the host's name was not found; check PGHOST"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok || strings.Contains(err.Error(), "x509: ") {
		return "the server's certificate is not trusted, or is for another host; check PGSSLROOTCERT and PGHOST"
	}
	if cause, ok := errors.AsType[syscall.Errno](err); ok {
		return cause.Error() + "; check PGHOST and PGPORT, and that the server is running"
	}
	switch {
	case pgconn.Timeout(err) || errors.Is(err, context.DeadlineExceeded):
		return "the server did not answer in time; check PGHOST, PGPORT and PGCONNECT_TIMEOUT"
	case strings.Contains(err.Error(), "server refused TLS"):
		return "the server does not offer TLS; check PGSSLMODE"
	}
	return "the handshake failed; psql, with the same settings, may say why"
}

// hasCode tells whether the server answered with one of these SQLSTATEs.
func hasCode(err error, codes ...string) bool {
	answer, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains(codes, answer.Code)
}
