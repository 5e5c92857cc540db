package main

import (
	"os"
	"path/filepath"
	"slices"

	"tracebook/ingest"
	"tracebook/internal/config"
	"tracebook/internal/text"
	"tracebook/models/tracing/architectures"
)

// project is the folder that -C names.
type project struct{ root string }

func (p *project) settings() (config.Settings, error) {
	settings, err := config.Load(p.root, config.Choices{
		TracingModels: architectures.Names(), Languages: text.Languages(), CheckInput: ingest.CheckSettings,
	})
	if err != nil {
		return settings, exitError{err, exitUsage}
	}
	return settings, nil
}

// requireSettings is settings for a folder that must be a project.
func (p *project) requireSettings() (config.Settings, error) {
	if err := p.require(); err != nil {
		return config.Settings{}, err
	}
	return p.settings()
}

// require refuses a folder that is no project.
func (p *project) require() error {
	if !slices.ContainsFunc([]string{config.DataDir, config.SettingsFile, config.PrivateDir}, p.has) {
		return p.withoutData()
	}
	return nil
}

func (p *project) has(name string) bool {
	_, err := os.Lstat(filepath.Join(p.root, name))
	return err == nil
}

func (p *project) withoutData() error {
	return usageError("there is no %s/ folder in %q; name a project with -C, or make one with 'tracebook init'",
		config.DataDir, p.root)
}
