package config

import (
	"os/user"
	"strconv"
)

// NoGroup is the GroupID of publications that their owner alone may read.
const NoGroup = -1

// Publish says who may read the publications.
type Publish struct {
	Group string `yaml:"group"`
}

// GroupID is the number of the group. A number needs no name, which a container may lack.
func (p Publish) GroupID() (int, error) {
	if p.Group == "" {
		return NoGroup, nil
	}
	if id, err := strconv.ParseUint(p.Group, 10, 31); err == nil {
		return int(id), nil
	}
	group, err := user.LookupGroup(p.Group)
	if err != nil {
		return NoGroup, err
	}
	return strconv.Atoi(group.Gid)
}
