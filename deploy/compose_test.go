package deploy_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/testbed"
)

func TestComposeHasNoDefaultSecrets(t *testing.T) {
	_, err := testbed.ComposeConfig(t, os.DevNull)
	require.ErrorContains(t, err, "run deploy/make-secrets")
}

func TestComposePublishesOnLoopbackAndRunsNothingAsRoot(t *testing.T) {
	services := testbed.ComposeServices(t)
	require.Len(t, services["queryapi"].Ports, 1)
	for name, service := range services {
		for _, port := range service.Ports {
			require.Equal(t, "127.0.0.1", port.HostIP, name)
		}
		dockerfile, err := os.ReadFile(filepath.Join(service.Build.Context, service.Build.Dockerfile))
		require.NoError(t, err, name)
		user := regexp.MustCompile(`(?s).*\nUSER (\S+)`).FindSubmatch(dockerfile)
		require.NotNil(t, user, name)
		require.NotContains(t, []string{"root", "0"}, string(user[1]), name)
	}
}
