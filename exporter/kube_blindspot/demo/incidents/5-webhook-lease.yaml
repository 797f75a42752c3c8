# Kyverno's admission controller: one replica that fails closed, with a 100m CPU request on a busy
# node. It has lost its Lease and restarted nine times in four hours, and is Running now. It comes
# back under the same identity each time, so leaseTransitions does not move.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: kyverno-resource-mutating-webhook-cfg}
webhooks:
  - name: mutate.kyverno.svc-fail
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    failurePolicy: Fail
    clientConfig:
      service: {namespace: kyverno, name: kyverno-svc, path: /mutate/fail}
      caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJ3VENDQVdlZ0F3SUJBZ0lVWjhXalpwdUtWa1FkMUpsaU9aUnJYckRDcTE0d0NnWUlLb1pJemowRUF3SXcKRlRFVE1CRUdBMVVFQXd3S2QyVmlhRzl2YXlCRFFUQWdGdzB5TlRFeE1qQXdOakV3TkRWYUdBOHlNRGs1TURFdwpNVEF3TURBd01Gb3dGVEVUTUJFR0ExVUVBd3dLZDJWaWFHOXZheUJEUVRCWk1CTUdCeXFHU000OUFnRUdDQ3FHClNNNDlBd0VIQTBJQUJBRnk5ekttVEFaQVY2dGxFZEt6RUlGNVRRemFGalpmY3hIQWE4ZFpSZTZ6cW9nRHBkOFMKMXp2SGpXOVBQeWtqcnhraEdjUFN5MHprSWJ0VHV3amR4SWlqZ1pJd2dZOHdEd1lEVlIwVEFRSC9CQVV3QXdFQgovekFzQmdOVkhSRUVKVEFqZ2dsc2IyTmhiR2h2YzNTSEJIOEFBQUdIRUFBQUFBQUFBQUFBQUFBQUFBQUFBQUV3CkhRWURWUjBPQkJZRUZDRk51bjVTdm0zRkJmcGsyWVhSQkZmT3ZqVE9NQjhHQTFVZEl3UVlNQmFBRkNGTnVuNVMKdm0zRkJmcGsyWVhSQkZmT3ZqVE9NQTRHQTFVZER3RUIvd1FFQXdJQ2hEQUtCZ2dxaGtqT1BRUURBZ05JQURCRgpBaUVBaFN4UlZ2NWw0dmVxZ09sM2VENkcwMXpDZDJSR2JPRm44NFcrVEI1eTg5MENJQ3JBUUI2VWx5eklIRldYClZaZWpnSjQ1WDJvcEhqd2paZ3hsL09CVzNuMXgKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system, kyverno]}
    rules:
      - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
      - {apiGroups: [longhorn.io], apiVersions: [v1beta2], operations: [CREATE, UPDATE], resources: [nodes]}
---
apiVersion: v1
kind: Service
metadata: {name: kyverno-svc, namespace: kyverno}
spec:
  selector: {app.kubernetes.io/component: admission-controller}
  ports: [{name: https, port: 443, targetPort: 9443}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: kyverno-svc-x7k2p
  namespace: kyverno
  labels: {kubernetes.io/service-name: kyverno-svc}
addressType: IPv4
ports: [{name: https, port: 9443}]
endpoints:
  - addresses: [10.42.1.17]
    conditions: {ready: true}
    targetRef: {kind: Pod, namespace: kyverno, name: kyverno-admission-controller-5f7b9c6d8-w4n7z}
---
# The pod and its Lease as they start, and then after each restart.
apiVersion: v1
kind: List
items:
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: &pod-metadata
      name: kyverno-admission-controller-5f7b9c6d8-w4n7z
      namespace: kyverno
      creationTimestamp: "2026-07-02T12:40:00Z"
      labels: {app.kubernetes.io/component: admission-controller, pod-template-hash: 5f7b9c6d8}
      ownerReferences:
        - {apiVersion: apps/v1, kind: ReplicaSet, name: kyverno-admission-controller-5f7b9c6d8, uid: 5f7b9c6d8, controller: true}
    spec:
      nodeName: worker-two
      containers:
        - name: kyverno
          image: reg.kyverno.io/kyverno/kyverno:v1.18.1
          resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 384Mi}}
    status:
      phase: Running
      containerStatuses:
        - &container {name: kyverno, image: "reg.kyverno.io/kyverno/kyverno:v1.18.1", imageID: "", ready: true, restartCount: 0}
  - &lease
    apiVersion: coordination.k8s.io/v1
    kind: Lease
    metadata: &lease-metadata {name: kyverno, namespace: kyverno}
    spec: &term
      holderIdentity: kyverno-admission-controller-5f7b9c6d8-w4n7z
      leaseDurationSeconds: 12
      leaseTransitions: 4
      acquireTime: "2026-07-02T12:40:20.000000Z"
      renewTime: "2026-07-02T12:59:59.000000Z"
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T14:12:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 1, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T14:12:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T14:12:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T14:12:20.000000Z"}
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T14:41:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 2, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T14:41:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T14:41:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T14:41:20.000000Z"}
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T15:03:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 3, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T15:03:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T15:03:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T15:03:20.000000Z"}
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T15:37:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 4, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T15:37:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T15:37:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T15:37:20.000000Z"}
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T16:02:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 5, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T16:02:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T16:02:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T16:02:20.000000Z"}
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T16:24:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 6, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T16:24:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T16:24:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T16:24:20.000000Z"}
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T16:58:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 7, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T16:58:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T16:58:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T16:58:20.000000Z"}
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T17:21:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 8, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T17:21:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T17:21:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T17:21:20.000000Z"}
  - <<: *pod
    metadata: {<<: *pod-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T17:46:02Z"}}
    status: {phase: Running, containerStatuses: [{<<: *container, restartCount: 9, lastState: {terminated: {reason: Error, exitCode: 255, finishedAt: "2026-07-02T17:46:00Z"}}}]}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T17:46:20Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T17:46:20.000000Z"}
  - <<: *lease
    metadata: {<<: *lease-metadata, annotations: {demo.kube-blindspot/at: "2026-07-02T17:59:59Z"}}
    spec: {<<: *term, renewTime: "2026-07-02T17:59:59.000000Z"}
