package settings_test

import (
	"testing"

	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/testenv"
)

func TestStakeGoesByTheClosestEntry(t *testing.T) {
	s, err := settings.Parse([]byte(`
stakes:
  data: ["acme_*_store"]
  outage: [acme_gateway]
  remade: ["acme_*", acme_temp_store, aws_instance]
data_types: [acme_ledger]`), nil)
	testenv.Must(t, err)
	for resourceType, want := range map[string]catalog.Stake{
		"acme_blob_store": catalog.Data, "acme_temp_store": catalog.Remade, "acme_gateway": catalog.Outage,
		"acme_ledger": catalog.Data, "acme_alarm": catalog.Remade, "aws_instance": catalog.Remade,
		"other_thing": catalog.Unknown,
	} {
		if got := s.Stake(resourceType, catalog.Unknown); got != want {
			t.Errorf("%s is %s, want %s", resourceType, got, want)
		}
	}
}
