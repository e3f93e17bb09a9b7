package queryapi

import "github.com/danielgtaylor/huma/v2"

func (s *service) conceptRoutes(huma.API) {}
