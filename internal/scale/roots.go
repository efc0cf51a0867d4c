package scale

import (
	"fmt"
	"strings"
)

// PlanFolder holds the plans that name no root.
const PlanFolder = "plans"

// sharedModule returns n roots that call the seed's module.
func (c change) sharedModule(shape Shape, n int) change {
	all := change{"base/site/main.tf": c["base/site/main.tf"], "head/site/main.tf": c["head/site/main.tf"]}
	if shape == Alone {
		all = change{"base/README.md": "", "head/README.md": ""}
	}
	for site := range n {
		root := siteName(site)
		own := func(name string) string { return strings.ReplaceAll(ownIDs(c[name], site), `"./site"`, `"../site"`) }
		if shape != Alone {
			all["base/"+root+"/main.tf"], all["head/"+root+"/main.tf"] = own("base/main.tf"), own("head/main.tf")
		}
		if shape == Roots {
			all["plan."+root+".json"] = own(planFile)
		} else if shape != Source {
			all[fmt.Sprintf("%s/%d.json", PlanFolder, site)] = own(planFile)
		}
	}
	return all
}

// settingsOfRoot takes the key of the root's state.
const settingsOfRoot = `terraform {
  required_version = ">= 1.10"
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 5.0" }
  }
  backend "s3" {
    bucket       = "state"
    key          = %q
    region       = "eu-west-1"
    use_lockfile = true
  }
}

provider "aws" {
  region = "eu-west-1"
}
`

// ownFiles returns n roots that each have a copy of the seed's module, with a backend and a file of values.
func (c change) ownFiles(shape Shape, n int) change {
	all := change{}
	for site := range n {
		add := func(top, seed string) {
			dir := fmt.Sprintf("%s/team%d/%s/", top, site/perSite, siteName(site))
			all[dir+"main.tf"] = strings.ReplaceAll(c[seed+"/site/main.tf"], "/network/", "/"+siteName(site)+"/")
			all[dir+"settings.tf"] = fmt.Sprintf(settingsOfRoot, siteName(site)+".tfstate")
			all[dir+"terraform.tfvars"] = fmt.Sprintf("name = %q\n", siteName(site))
		}
		switch add("base/envs", "base"); {
		case shape == Renamed:
			add("head/live", "base")
		case site == 0:
			add("head/envs", "head")
		default:
			add("head/envs", "base")
		}
	}
	return all
}
