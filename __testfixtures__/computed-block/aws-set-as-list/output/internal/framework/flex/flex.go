package flex

import "context"

// Flatten copies the fields of an API answer into a model.
func Flatten(ctx context.Context, source, target any) {}
