package ole

import "time"

// Time returns the moment of a FILETIME, which counts ticks from 1601. It returns the zero time
// for what writers put for no date: a moment in that first year, or one from 4500 on.
func Time(ticks uint64) time.Time {
	const ticksPerSecond, secondsToUnixEpoch = 10_000_000, 11_644_473_600
	const firstYear, never = 1601, 4500
	t := time.Unix(int64(ticks/ticksPerSecond)-secondsToUnixEpoch, 0).UTC()
	if t.Year() <= firstYear || t.Year() >= never {
		return time.Time{}
	}
	return t
}
