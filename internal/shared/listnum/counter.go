package listnum

import (
	"strings"

	"github.com/docread/docread/internal/shared/symbolfont"
)

// A Level defines one level of a list. Levels are counted from 0.
type Level struct {
	Format Format
	// Template is the label, in which %1 to %9 stand for the numbers of levels 0
	// to 8, and %10 for that of level 9 on that level only: "%1.%2)". Of a Bullet, it is the sign.
	Template string
	Start    int
	// Legal writes the numbers of all levels in digits.
	Legal bool
	// RestartLimit is how many of the outermost levels restart this one, plus
	// one: 1 never restarts, 2 restarts after level 0 only. Zero restarts after
	// any outer level. It is Word's lvlRestart or ilvlRestartLim, plus one.
	RestartLimit int
}

// A Counter numbers the items of one list. The zero value is before the first item.
type Counter struct {
	value [MaxLevels]int
	state [MaxLevels]state
}

type state uint8

const (
	fresh   state = iota // the next item has the level's start value
	preset               // the next item has the value
	running              // the last item had the value
)

// Set makes n the number of the next item at a level.
func (c *Counter) Set(level, n int) {
	level = clampLevel(level)
	c.value[level], c.state[level] = min(n, maxNumber), preset
}

// Restart makes the next item at a level start again.
func (c *Counter) Restart(level int) { c.state[clampLevel(level)] = fresh }

// Next counts an item at a level of the list that levels define, and returns
// its label. That of a bullet is its BulletLabel, and that of a level that is not defined is empty.
func (c *Counter) Next(levels []Level, level int) string {
	level = clampLevel(level)
	if c.state[level] == running {
		c.value[level] = min(c.value[level]+1, maxNumber)
	}
	for i := range MaxLevels {
		var definition Level
		if i < len(levels) {
			definition = levels[i]
		}
		switch {
		case i <= level: // an outer level that was left out counts as used
			if c.state[i] == fresh {
				c.value[i] = min(definition.Start, maxNumber)
			}
			c.state[i] = running
		case c.state[i] == running && (definition.RestartLimit == 0 || level+1 < definition.RestartLimit):
			c.state[i] = fresh
		}
	}
	if level >= len(levels) {
		return ""
	}
	if levels[level].Format == Bullet {
		return BulletLabel(symbolfont.Ordinary, levels[level].Template)
	}
	return c.label(levels, level)
}

// Clamped reports whether the label that Next last gave at a level had its template or its number cut.
func (c *Counter) Clamped(levels []Level, level int) bool {
	level = clampLevel(level)
	return level < len(levels) && levels[level].Format != Bullet && (len(levels[level].Template) >= maxTemplate || c.value[level] == maxNumber)
}

func (c *Counter) label(levels []Level, level int) string {
	var room [64]byte
	label, template := room[:0], levels[level].Template
	if len(template) > maxTemplate {
		template = strings.ToValidUTF8(template[:maxTemplate], "")
	}
	for i := 0; i < len(template); i++ {
		if template[i] != '%' || i+1 == len(template) || template[i+1] < '1' || template[i+1] > '9' {
			label = append(label, template[i])
			continue
		}
		i++
		shown := int(template[i] - '1')
		if level == MaxLevels-1 && strings.HasPrefix(template[i:], "10") {
			shown, i = level, i+1
		}
		if shown > level {
			continue
		}
		format := levels[shown].Format
		if levels[level].Legal && format != DecimalZero && format != None {
			format = Decimal
		}
		label = format.Append(label, c.value[shown])
	}
	return strings.TrimSpace(string(label))
}

func clampLevel(level int) int { return min(max(level, 0), MaxLevels-1) }
