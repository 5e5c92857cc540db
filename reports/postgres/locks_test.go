package postgres

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"tracebook/internal/store"
)

func TestReadersSeeTheOldPublicationUntilTheCommit(t *testing.T) {
	f := newFixture(t)
	f.export(night(1, ""))
	f.Exec("set lock_timeout = '1ms'")
	finish := f.startAndPause(t.Context(), night(2, ""))
	f.Want(nights, only(1))
	must(t, finish())
	f.Exec("reset lock_timeout")
	f.Want(nights, only(2))
}

func TestASnapshotKeepsItsPublication(t *testing.T) {
	f := newFixture(t)
	f.export(night(1, ", 1 as x"))
	hasRead, hasNotRead := f.database.Session(), f.database.Session()
	hasRead.Exec("begin isolation level repeatable read; select count(*) from s.a")
	hasNotRead.Exec("begin isolation level repeatable read; select 1")
	f.export(night(2, ", 1 as x"))
	hasRead.Want(nights, only(1))
	hasRead.Exec("commit")

	f.export(night(3, ", 'retyped' as x, 1 as added") + "create table c as from a")
	hasNotRead.Want(nights, only(1))
	hasNotRead.Want("select count(*) from s.c", "0")
	f.Want(nights, only(3))
}

func TestAReaderWhoJoinsInTheOtherOrderIsNotCancelled(t *testing.T) {
	f := newFixture(t)
	f.export(night(1, ""))
	reader := f.database.Session()
	reader.Exec("begin; select count(*) from s.b")
	wait := f.start(t.Context(), published(night(2, ", 1 as added")))
	f.AwaitLock("AccessExclusiveLock") // it holds a, and wants b
	reader.Want(nights, only(1))
	reader.Exec("commit")
	must(t, wait())
	f.Want(nights, only(2))
	f.Want("select deadlocks from pg_stat_database where datname = current_database()", "0")
}

func TestEachWaitHasALimit(t *testing.T) {
	f := newFixture(t)
	f.export(night(1, ""))
	f.Exec("alter table s.a set (autovacuum_enabled = off); alter table s.b set (autovacuum_enabled = off)")
	f.options.Wait = 0
	other := f.database.Session()
	pid := other.Exec("begin; select count(*) from s.b; select pg_backend_pid()")
	f.wantFailure(night(2, ", 1 as added"), "still being read after 0s (processes: "+pid+")")
	other.Exec("lock table s.b in share mode")
	f.wantFailure(night(2, ""), "still changing or locking")
	other.Exec("commit")
	f.Want(nights, only(1))

	f.options.Wait = time.Minute
	finish := f.startAndPause(t.Context(), night(2, ""))
	f.options.Wait = 0
	f.wantFailure(night(3, ""), "another export")
	must(t, finish())
	f.Want(nights, only(2))
}

func TestASecondExportWaitsAndThenTakesTheLatestPublication(t *testing.T) {
	f := newFixture(t)
	f.Exec("alter database " + f.database.Name + " set default_transaction_isolation = 'serializable'")
	finishFirst := f.startAndPause(t.Context(), night(1, ""))
	var current atomic.Int32
	current.Store(2)
	waitForSecond := f.start(t.Context(), func(read func(*store.DB) error) error {
		return published(night(int(current.Load()), ""))(read)
	})
	f.AwaitLock("ExclusiveLock")
	current.Store(3)
	must(t, errors.Join(finishFirst(), waitForSecond()))
	f.Want(nights, only(3))
}

func TestAnInterruptedExportLeavesTheOldPublication(t *testing.T) {
	f := newFixture(t)
	f.export(night(1, ""))
	const endSession = "select pg_terminate_backend(pid, 60000) from pg_stat_activity " +
		"where datname = current_database() and application_name = 'tracebook'"
	for name, interrupt := range map[string]func(cancel func()){
		"cancelled":  func(cancel func()) { cancel() },
		"terminated": func(func()) { f.Exec(endSession) },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		finish := f.startAndPause(ctx, night(2, ", 1 as added")+"create table c as from a")
		interrupt(cancel)
		if finish() == nil {
			t.Errorf("a %s export succeeded", name)
		}
		cancel()
		f.Want(nights, only(1))
		f.Want("select distinct * from s.a", "1")
		f.Want(tablesInSchema, "a", "b")
	}
}

// failingConn breaks once it has sent so many bytes.
type failingConn struct {
	net.Conn
	left *atomic.Int64
}

func (c failingConn) Write(data []byte) (int, error) {
	if left := c.left.Add(-int64(len(data))); left < 0 {
		sent, _ := c.Conn.Write(data[:max(0, int64(len(data))+left)])
		return sent, errors.Join(syscall.EPIPE, c.Close())
	}
	return c.Conn.Write(data)
}

func TestAConnectionThatDropsAnywhereLeavesTheOldPublication(t *testing.T) {
	f := newFixture(t)
	f.export(night(1, ""))
	var left atomic.Int64
	dial := f.options.Connection.DialFunc
	f.options.Connection.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return failingConn{conn, &left}, nil
	}
	failures := 0
	for ; failures < 100; failures++ {
		left.Store(int64(failures) * 7001)
		if _, err := Export(t.Context(), published(night(2, "")), f.options); err == nil {
			break
		}
		f.Want(nights, only(1))
	}
	if failures < 14 { // the rows alone take 100,000 bytes
		t.Errorf("only %d exports were cut short", failures)
	}
	f.Want(nights, only(2))
}

func TestARowThatTheServerRefusesEndsTheExport(t *testing.T) {
	f := newFixture(t)
	f.export(night(1, ""))
	f.Exec("alter table s.b add check (night = 1)")
	f.wantFailure(night(2, "")+"insert into b select 2 from range(500000)", `exporting "b": ERROR: new row`)
	f.Want(nights, only(1))
}
