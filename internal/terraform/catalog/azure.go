package catalog

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed azure.txt
var azureText string

// An AzureKind is what an azurerm type is to Azure Resource Manager.
type AzureKind struct {
	// Type is the Resource Manager type in lower case, such as microsoft.network/virtualnetworks.
	Type string
	// Parent is the argument that gives the object's parent. One that ends in _name
	// holds its name, and any other its id. It is empty for a resource group.
	Parent string
}

var azureKinds = sync.OnceValue(func() map[string]AzureKind {
	kinds := map[string]AzureKind{}
	for row := range rows(azureText) {
		for name := range strings.SplitSeq(row[0], ",") {
			kinds["azurerm_"+name] = AzureKind{"microsoft." + strings.ToLower(row[1]), strings.Join(row[2:], "")}
		}
	}
	return kinds
})

// AzureKindOf returns the kind of an azurerm type, and whether it is listed.
func AzureKindOf(resourceType string) (AzureKind, bool) {
	kind, ok := azureKinds()[resourceType]
	return kind, ok
}
