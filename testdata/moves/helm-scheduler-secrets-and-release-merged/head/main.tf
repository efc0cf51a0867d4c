provider "helm" {}

module "airflow" {
  source    = "./modules/airflow"
  namespace = "pipelines"
}
