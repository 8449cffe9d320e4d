import { fileIn } from '../../../references/commands/manifest-files.js';
import { crateIn } from '../../../references/commands/runners/cargo.js';
import { generic, type Offered, type Toolchain } from '../toolchain.js';

const GOLANGCI_FILES = ['.golangci.yml', '.golangci.yaml', '.golangci.toml', '.golangci.json'];

export const GO: Toolchain = {
  manifests: ['go.mod'],
  commandsIn: (workspace, folder) =>
    generic({
      Build: 'go build ./...',
      Test: 'go test ./...',
      Lint: fileIn(workspace, folder, GOLANGCI_FILES) ? 'golangci-lint run' : 'go vet ./...',
    }),
};

export const RUST: Toolchain = {
  manifests: ['Cargo.toml'],
  commandsIn(workspace, folder): Offered[] {
    const crate = crateIn(workspace, folder);
    if (!crate?.fields) return [];
    // In a workspace whose root is also a package, Cargo takes only that package unless told otherwise.
    const scope = crate.name !== undefined && crate.fields.workspace ? ' --workspace' : '';
    return generic({
      Build: `cargo build${scope}`,
      Test: `cargo test${scope}`,
      Lint: `cargo clippy${scope}`,
      Format: 'cargo fmt --all',
    });
  },
  isPartOf: () => true,
};

export const MAVEN: Toolchain = {
  manifests: ['pom.xml'],
  commandsIn(workspace, folder): Offered[] {
    const maven = fileIn(workspace, folder, ['mvnw']) ? './mvnw' : 'mvn';
    return generic({ Build: `${maven} package`, Test: `${maven} test` });
  },
  isPartOf: () => true,
};

export const GRADLE: Toolchain = {
  manifests: ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'],
  commandsIn(workspace, folder): Offered[] {
    const gradle = fileIn(workspace, folder, ['gradlew']) ? './gradlew' : 'gradle';
    return generic({ Build: `${gradle} build`, Test: `${gradle} test` });
  },
  isPartOf: () => true,
};
