provider "kubernetes" {
  host = "https://127.0.0.1:16443"
}

provider "kubernetes" {
  alias = "gpu"
  host  = "https://127.0.0.1:26443"
}

provider "helm" {
  kubernetes = {
    host = "https://127.0.0.1:16443"
  }
}

provider "helm" {
  alias = "gpu"
  kubernetes = {
    host = "https://127.0.0.1:26443"
  }
}

module "web" {
  source = "./modules/app"
  name   = "web"
}

module "batch" {
  source = "./modules/app"
  name   = "render"
}
