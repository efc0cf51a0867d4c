module "sso" {
  source = "./modules/sso"
  for_each = {
    grafana = "Grafana"
    argocd  = "Argo CD"
  }
  title = each.value
  host  = "${each.key}.acme.example"
}
