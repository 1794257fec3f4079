//! Buffers, dispatches and submissions. All of it runs inside [`Device::attempt`].

use std::sync::mpsc;

use life_core::Error;
use wgpu::{Buffer, BufferUsages, CommandEncoder, SubmissionIndex};

use super::{Device, failed};
use crate::shader::Shader;

/// Room for the largest `Params` of any shader.
const PARAMS_WORDS: usize = 8;

/// A shader with its arguments, ready to be recorded any number of times.
pub(crate) struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
    groups: [usize; 2],
}

impl Dispatch {
    pub(crate) fn record(&self, encoder: &mut CommandEncoder) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(self.groups[0] as u32, self.groups[1] as u32, 1);
    }
}

impl Device {
    /// A buffer of zeros that shaders can read and write.
    pub(crate) fn buffer(&self, words: usize) -> Buffer {
        let copies = BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        self.allocate(words, BufferUsages::STORAGE | copies)
    }

    pub(crate) fn upload(&self, words: &[u32]) -> Buffer {
        self.fill(self.buffer(words.len()), words)
    }

    /// `params` are the fields of the shader's `Params`, in order. Each is cut to 32 bits.
    pub(crate) fn dispatch(
        &self,
        shader: Shader,
        params: &[usize],
        [source, destination]: [&Buffer; 2],
        groups: [usize; 2],
    ) -> Result<Dispatch, Error> {
        let pipeline = self.pipeline(shader)?;
        let params: Vec<u32> = params.iter().map(|&field| field as u32).collect();
        let uniform = self.allocate(PARAMS_WORDS, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let uniform = self.fill(uniform, &params);
        let entries = [(0, &uniform), (1, source), (2, destination)].map(|(binding, buffer)| {
            let resource = buffer.as_entire_binding();
            wgpu::BindGroupEntry { binding, resource }
        });
        let bindings = self.0.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
        Ok(Dispatch {
            pipeline,
            bindings,
            groups,
        })
    }

    /// Starts the commands that `record` writes.
    pub(crate) fn submit(
        &self,
        record: impl FnOnce(&mut CommandEncoder),
    ) -> Result<SubmissionIndex, Error> {
        let mut encoder = self.0.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        let submission = self.0.queue.submit([encoder.finish()]);
        submission.ok_or_else(|| failed("it refused a submission"))
    }

    /// Waits for one submission, or for all.
    pub(crate) fn wait(&self, submission_index: Option<SubmissionIndex>) -> Result<(), Error> {
        let until = wgpu::PollType::Wait {
            submission_index,
            timeout: None,
        };
        self.0.device.poll(until).map_err(failed)?;
        self.status()
    }

    /// Runs the commands that `record` writes, to their end.
    pub(crate) fn run(&self, record: impl FnOnce(&mut CommandEncoder)) -> Result<(), Error> {
        self.wait(Some(self.submit(record)?))
    }

    /// Runs the commands that `record` writes, and returns what is then in `buffer`.
    pub(crate) fn download(
        &self,
        buffer: &Buffer,
        record: impl FnOnce(&mut CommandEncoder),
    ) -> Result<Vec<u32>, Error> {
        let words = buffer.size() as usize / size_of::<u32>();
        let staging = self.allocate(words, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let submission = self.submit(|encoder| {
            record(encoder);
            copy_words(encoder, (buffer, 0), (&staging, 0), words);
        })?;
        // The callback may run on another thread that is waiting on this device.
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| {
            let _ = sender.send(result);
        });
        loop {
            self.wait(Some(submission.clone()))?;
            match mapped.try_recv() {
                Err(mpsc::TryRecvError::Empty) => std::thread::yield_now(),
                result => break result.map_err(failed)?.map_err(failed)?,
            }
        }
        let bytes = staging.get_mapped_range(..).map_err(failed)?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }

    fn allocate(&self, words: usize, usage: BufferUsages) -> Buffer {
        self.0.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes(words),
            usage,
            mapped_at_creation: false,
        })
    }

    fn fill(&self, buffer: Buffer, words: &[u32]) -> Buffer {
        let bytes = bytemuck::cast_slice(words);
        self.0.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }
}

/// Copies `count` words from an index in one buffer to an index in another.
pub(crate) fn copy_words(
    encoder: &mut CommandEncoder,
    (source, from): (&Buffer, usize),
    (destination, to): (&Buffer, usize),
    count: usize,
) {
    encoder.copy_buffer_to_buffer(source, bytes(from), destination, bytes(to), bytes(count));
}

fn bytes(words: usize) -> u64 {
    (words * size_of::<u32>()) as u64
}
