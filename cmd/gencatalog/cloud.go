package main

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
)

// A cloud stands in for every API on the loopback interface. It lets the Azure
// providers sign in, which they do before they plan, and refuses all else.
type cloud struct {
	api *httptest.Server
	// proxy catches what a provider would send anywhere else, and sends nothing on.
	proxy *httptest.Server
}

func startCloud() cloud {
	return cloud{
		api: httptest.NewTLSServer(http.HandlerFunc(serveAPI)),
		proxy: httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			log.Printf("refused a request for %q", r.Host)
			w.WriteHeader(http.StatusForbidden)
		})),
	}
}

func (c cloud) Close() {
	c.api.Close()
	c.proxy.Close()
}

func (c cloud) certificate() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.api.Certificate().Raw})
}

const azureEndpoints = `{
	"name": "loopback", "resourceManager": "https://%[1]s", "microsoftGraphResourceId": "https://%[1]s",
	"authentication": {
		"loginEndpoint": "https://%[1]s", "audiences": ["https://%[1]s"], "tenant": "common", "identityProvider": "AAD"
	},
	"suffixes": {"keyVaultDns": "localhost", "storage": "localhost"}
}`

const azureClaims = `{"oid": "00000000-0000-0000-0000-000000000004", "tid": "00000000-0000-0000-0000-000000000001"}`

func serveAPI(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.URL.Path == "/metadata/endpoints":
		fmt.Fprintf(w, azureEndpoints, r.Host)
	case strings.HasSuffix(r.URL.Path, "/oauth2/v2.0/token"):
		token := "e30." + base64.RawURLEncoding.EncodeToString([]byte(azureClaims)) + ".none"
		fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "expires_in": 86400}`, token)
	default:
		http.Error(w, "{}", http.StatusBadRequest) // the status that no client retries
	}
}
