package prose

import (
	"path"
	"strings"
)

// AltText returns a picture's description, unless it is only the name of its
// file, which Office puts there by default.
func AltText(description string) string {
	description = strings.TrimSpace(description)
	switch strings.ToLower(path.Ext(description)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".wmf", ".emf", ".svg":
		return ""
	}
	return description
}
